<script lang="ts">
  import SquareArrowRight from '@lucide/svelte/icons/square-arrow-right';
  import SquareDot from '@lucide/svelte/icons/square-dot';
  import SquareMinus from '@lucide/svelte/icons/square-minus';
  import SquarePlus from '@lucide/svelte/icons/square-plus';
  import { kindOfChange } from '$lib/workspace/checkout/changes';
  import type { DiffFile } from '../../diff-file';

  const KINDS = {
    added: { icon: SquarePlus, label: 'Added', tint: 'text-accent' },
    changed: { icon: SquareDot, label: 'Changed', tint: 'text-warning' },
    deleted: { icon: SquareMinus, label: 'Deleted', tint: 'text-danger' },
    moved: { icon: SquareArrowRight, label: 'Moved', tint: 'text-muted' },
  };

  const { file }: { file: DiffFile } = $props();
  const kind = $derived(KINDS[file.movedFrom ? 'moved' : kindOfChange(file)]);
</script>

<span role="img" aria-label={kind.label} title={kind.label} class={['shrink-0', kind.tint]}>
  <kind.icon />
</span>

<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { liveState } from '$lib/ui/canvas/editor/watch';
  import Button from '$lib/ui/kit/Button.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import { blockAt } from '../../commands/blocks';
  import { styleMenu, styleName } from './menus';

  const { editor, label, side }: { editor: EditorView; label: string; side?: 'top' } = $props();

  const state = $derived(liveState(editor));
  const block = $derived(blockAt(state()));
  const name = $derived(styleName(block));
</script>

<Menu {label} items={styleMenu(editor, block)} {side} align="start">
  {#snippet trigger(props)}
    <Button variant="ghost" size="sm" class="gap-0.5! text-ink!" aria-label="{label}: {name}" {...props}>
      {name}<ChevronDown size={12} class="text-muted" />
    </Button>
  {/snippet}
</Menu>

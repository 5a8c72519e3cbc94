<script lang="ts">
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import { canCompact } from '$lib/agent/compaction/split';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import { viewOf } from '../state/view.svelte';
  import { requestCompaction } from './compact';

  const { session, ondone }: { session: Session; ondone: () => void } = $props();

  const view = $derived(viewOf(session));
  const { path } = $derived(session.conversation);

  function compact(): void {
    requestCompaction(view);
    ondone();
  }
</script>

<Button icon={FoldVertical} disabled={!canCompact($path)} onclick={compact}>Compact context</Button>

<!-- @component A diagram in the editor. It follows its source once typing pauses. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';

  const { source }: { source: string } = $props();

  const TYPING_PAUSE_MS = 400;
  let settled = $state(untrack(() => source));

  $effect(() => {
    const latest = source;
    const timer = setTimeout(() => (settled = latest), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

<div class="cm-diagram">
  <Lazy load={() => import('$lib/ui/markdown/Diagram.svelte')} props={{ source: settled }} />
</div>

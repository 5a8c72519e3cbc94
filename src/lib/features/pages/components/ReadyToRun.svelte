<!-- @component Leads from the source of a page that the agent has written to the running page. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Bar from '$lib/ui/canvas/Bar.svelte';
  import type { CanvasProps } from '$lib/ui/canvas/slots';
  import Button from '$lib/ui/kit/Button.svelte';

  const { open }: CanvasProps = $props();

  /** Whoever has seen the preview knows the way back to it. */
  let hasPreviewed = $state(false);

  $effect(() => {
    if (open.mode === 'preview') hasPreviewed = true;
  });
</script>

{#if open.mode === 'editor' && !hasPreviewed}
  <Bar>
    <p class="text-muted">This page is ready to run.</p>
    {#snippet actions()}
      <Button size="sm" variant="primary" icon={Play} onclick={() => open.runPage()}>Run page</Button>
    {/snippet}
  </Bar>
{/if}

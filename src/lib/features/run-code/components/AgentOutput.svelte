<!-- @component Under a run_code line: the output while the code runs, and its figures afterwards. -->
<script lang="ts">
  import BlobImage from '$lib/ui/conversation/BlobImage.svelte';
  import type { ToolViewProps } from '$lib/ui/feature';
  import { AGENT_CONSOLE } from '$lib/workspace/scripts/scripts';
  import { ConsoleView } from './console-view.svelte';
  import KeepFiles from './KeepFiles.svelte';
  import OutputLog from './OutputLog.svelte';
  import RunStatus from './RunStatus.svelte';

  const { session, running, result }: ToolViewProps = $props();
  const view = new ConsoleView(() => ({ session, fileId: AGENT_CONSOLE }));
</script>

{#if running && view.state && view.running}
  <div class="my-1.5 overflow-hidden rounded-xl border bg-side">
    <div class="px-4 py-2 text-xs"><RunStatus state={view.state} /></div>
    {#if view.state.output.chunks.length > 0}
      <OutputLog
        label="Live output"
        output={view.state.output}
        conversation={view.conversation}
        class="max-h-56"
      />
    {/if}
  </div>
{/if}
{#if result?.leftovers}<KeepFiles {session} id={result.leftovers} class="my-1.5" />{/if}
{#each result?.images ?? [] as image, index (index)}<BlobImage {image} alt="Figure {index + 1}" />{/each}

<!-- @component The output of the code that the agent is running. Afterwards its tool line holds it. -->
<script lang="ts">
  import { AGENT_CONSOLE } from '$lib/workspace/scripts/scripts';
  import type { Session } from '$lib/workspace/session';
  import { ConsoleView } from './console-view.svelte';
  import OutputLog from './OutputLog.svelte';
  import RunStatus from './RunStatus.svelte';

  const { session }: { session: Session } = $props();
  const view = new ConsoleView(() => ({ session, fileId: AGENT_CONSOLE }));
</script>

{#if view.state && view.running}
  <div class="my-2 overflow-hidden rounded-xl border bg-side">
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

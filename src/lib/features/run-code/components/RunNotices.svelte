<!-- @component What a run needs the user to decide or to know. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import type { ConsoleState } from '$lib/workspace/scripts/consoles';
  import type { ConsoleView } from './console-view.svelte';

  const { view, state }: { view: ConsoleView; state: ConsoleState } = $props();
  const { finding, networkQuestion, lateAnswer, replayed, end } = $derived(state);

  function answer(allowed: boolean): void {
    if (networkQuestion) view.send({ type: 'network', host: networkQuestion, allowed });
  }
</script>

{#if finding}
  <Notice kind="warning" title="Script blocked by the safety scanner." class="mx-3 mb-3">
    <button
      type="button"
      class="link"
      onclick={() => view.file && view.conversation.showLine(view.file.id, finding.line)}
    >
      Line {finding.line}
    </button>: {finding.reason}
    {#snippet actions()}
      <Button onclick={() => view.run({ skipScan: true })}>Run anyway</Button>
    {/snippet}
  </Notice>
{:else if networkQuestion}
  <Notice kind="warning" title="Let this script use the network?" class="mx-3 mb-3">
    <p>
      <bdi>{view.file?.path ?? 'It'}</bdi> wants to reach
      <strong class="font-medium">{networkQuestion}</strong>, and could send this conversation’s files there.
      Someone else wrote this script or code that it can load.
    </p>
    <p class="mt-1">Allow is remembered for this script and host, until someone else changes the code.</p>
    {#snippet actions()}
      <Button onclick={() => answer(false)}>Deny</Button>
      <Button variant="primary" onclick={() => answer(true)}>Allow</Button>
    {/snippet}
  </Notice>
{:else if lateAnswer !== undefined}
  <p role="status" class="px-4 pb-2 text-xs wrap-anywhere text-warning">
    “{lateAnswer}” did not reach its prompt in time, and was not used.
  </p>
{:else if replayed && !end}
  <p class="px-4 pb-2 text-xs text-muted">
    This browser cannot pause Python, so the script runs again from its start after each answer. Slow steps
    are repeated.
  </p>
{/if}

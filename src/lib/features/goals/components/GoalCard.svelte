<!-- @component A goal in the transcript: a line for each verdict, and its final status. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Scale from '@lucide/svelte/icons/scale';
  import Line from '$lib/ui/conversation/Line.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import type { Session } from '$lib/workspace/session';
  import { goalAt } from '../log';
  import { canResume, verdictLine, type GoalEvent } from '../model';
  import GoalSummary from './GoalSummary.svelte';

  const { session, event }: { session: Session; event: GoalEvent } = $props();

  const view = $derived(viewOf(session));
  const { path, tree } = $derived(session.conversation);
  const { change } = $derived(event);
  const goal = $derived(goalAt(tree.pathTo(event.id)));
  const isLatest = $derived($path.findLast(({ kind }) => kind === 'goal')?.id === event.id);
  // An error that ended the goal has a card of its own, for as long as it is the last event.
  const errorFollows = $derived($path.at(-1)?.kind === 'error' && $path.at(-1)?.parent === event.id);
</script>

{#if change.action === 'verdict'}
  <Line icon={Scale} label={verdictLine(change)}>
    <p class="wrap-anywhere whitespace-pre-line">
      {change.missing || 'The judge named nothing that is missing.'}
    </p>
    {#if change.check}
      <pre class="font-mono text-xs wrap-anywhere whitespace-pre-wrap">{change.check.output}</pre>
    {/if}
  </Line>
{:else if change.action === 'end' && goal}
  <section aria-label="Goal result" class="my-1.5 rounded-xl border px-3 py-2.5">
    <GoalSummary {goal} end={change.status} reason={errorFollows ? undefined : change.reason}>
      {#if isLatest && canResume(goal)}
        <Button
          size="sm"
          icon={Play}
          disabled={!!view.run}
          onclick={() => view.request({ kind: 'resume-goal' })}
        >
          Resume
        </Button>
      {/if}
    </GoalSummary>
  </section>
{/if}

<!-- @component Shows a goal above the composer while it runs, and after a reload has interrupted it. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import Button from '$lib/ui/kit/Button.svelte';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import type { Session } from '$lib/workspace/session';
  import { goalAt } from '../log';
  import GoalSummary from './GoalSummary.svelte';

  const { session }: { session: Session } = $props();

  const view = $derived(viewOf(session));
  const { path } = $derived(session.conversation);
  const goal = $derived(goalAt($path));
</script>

{#if goal && !goal.end}
  <div class="mx-auto w-full max-w-[calc(var(--container-column)+3.5rem)] shrink-0 px-5 pt-1 phone:px-2">
    <section aria-label="Goal" class="rounded-xl border bg-side px-3 py-2.5">
      <GoalSummary {goal} end={view.run ? undefined : 'interrupted'}>
        {#if view.run}
          <Button
            size="sm"
            icon={Square}
            aria-label="Stop goal"
            onclick={() => view.app.runs.stop(session.id)}
          >
            Stop
          </Button>
        {:else}
          <Button size="sm" icon={Play} onclick={() => view.request({ kind: 'resume-goal' })}>Resume</Button>
        {/if}
      </GoalSummary>
    </section>
  </div>
{/if}

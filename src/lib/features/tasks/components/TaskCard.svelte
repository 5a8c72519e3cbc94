<!-- @component A task in the transcript: the live plan where it starts, and a receipt where it ends. -->
<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Package from '@lucide/svelte/icons/package';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import type { Session } from '$lib/workspace/session';
  import { endingLabel, STEP_STATUS_LABELS, type TaskEvent } from '../model';
  import { Plans } from './plans.svelte';
  import StepList from './StepList.svelte';
  import TaskHeading from './TaskHeading.svelte';

  const { session, event }: { session: Session; event: TaskEvent } = $props();

  const view = $derived(viewOf(session));
  const plans = $derived(new Plans(view));
  const { change } = $derived(event);
  const task = $derived(plans.tasks.find(({ id }) => id === change.task));
</script>

{#if change.action === 'start'}
  {#if task}
    <section aria-label="Plan" class="my-1.5 rounded-xl border px-3 py-2.5">
      <TaskHeading {task} plain />
      <StepList steps={task.steps} />
    </section>
  {/if}
{:else if change.action !== 'step'}
  <section aria-label="Task receipt" class="my-1.5 flex items-start gap-3 rounded-xl bg-side px-3 py-2.5">
    <div class="min-w-0 grow wrap-anywhere">
      <p class="font-medium">{endingLabel(change)}</p>
      {#if change.reason}<p class="whitespace-pre-line text-muted" dir="auto">{change.reason}</p>{/if}
    </div>
    {#if change.artifacts?.length}
      <Button
        size="sm"
        icon={Package}
        onclick={() => view.openPanel(() => import('./ArtifactsPanel.svelte'))}
      >
        {formatCount(change.artifacts.length, 'artifact')}
      </Button>
    {/if}
  </section>
{:else if !change.by}
  <p class="flex gap-2 py-1 wrap-anywhere text-muted">
    <ListChecks class="mt-0.5 shrink-0" />
    {change.status === 'pending'
      ? `You asked to retry step ${change.step}${change.note ? `: ${change.note}` : ''}`
      : `You marked step ${change.step} ${STEP_STATUS_LABELS[change.status]}`}
  </p>
{/if}

<!-- @component One task in Plans, with what the user can do to it. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import { endingLabel, type Task, type TaskStep } from '../model';
  import ArtifactList from './ArtifactList.svelte';
  import type { Plans } from './plans.svelte';
  import StepList from './StepList.svelte';
  import TaskHeading from './TaskHeading.svelte';

  const { view, plans, task }: { view: ConversationView; plans: Plans; task: Task } = $props();

  const SETTLINGS = [
    { status: 'done', label: 'Mark Done' },
    { status: 'skipped', label: 'Skip' },
  ] as const;

  const artifacts = $derived(plans.artifactsOf(task));
</script>

{#snippet actions(current: TaskStep, step: number)}
  <div role="group" aria-label="Step {step}" class="flex phone:ms-4 phone:w-full">
    {#each SETTLINGS as { status, label } (status)}
      <Button
        size="sm"
        variant="ghost"
        disabled={current.status === status}
        onclick={() => plans.change(task, { action: 'step', step, status })}
      >
        {label}
      </Button>
    {/each}
    <Button size="sm" variant="ghost" onclick={() => plans.retry(task, step)}>Retry</Button>
  </div>
{/snippet}

<section aria-label={task.goal} class="space-y-3 py-4">
  <div>
    <TaskHeading {task} />
    <StepList steps={task.steps} actions={task.ending ? undefined : actions} />
  </div>
  {#if artifacts.length > 0}
    <div>
      <h3 class="text-xs font-medium text-muted">Files</h3>
      <ArtifactList {view} {artifacts} />
    </div>
  {/if}
  {#if task.ending}
    <p class="wrap-anywhere text-muted">
      {endingLabel(task.ending)}{task.ending.reason ? `: ${task.ending.reason}` : ''}
    </p>
  {:else}
    <div class="flex gap-2">
      <Button onclick={() => plans.complete(task)}>Complete task</Button>
      <Button onclick={() => plans.stop(task)}>Stop plan</Button>
    </div>
  {/if}
</section>

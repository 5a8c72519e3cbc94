<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Package from '@lucide/svelte/icons/package';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Drawer from '$lib/ui/kit/overlays/Drawer.svelte';
  import { viewOf, type PanelProps } from '$lib/ui/state/view.svelte';
  import PlanDetails from './PlanDetails.svelte';
  import { Plans } from './plans.svelte';

  const { session, onclose }: PanelProps = $props();

  const view = $derived(viewOf(session));
  const plans = $derived(new Plans(view));
</script>

<Drawer title="Plans" wide {onclose}>
  {#snippet actions()}
    <Button
      variant="ghost"
      icon={Package}
      onclick={() => view.openPanel(() => import('./ArtifactsPanel.svelte'))}
    >
      Artifacts
    </Button>
  {/snippet}
  {#if plans.tasks.length === 0}
    <EmptyState title="No tasks yet" icon={ListChecks}>
      A task keeps long work on track. Choose Start a Task in the message bar, or ask the agent for a plan.
    </EmptyState>
  {:else}
    <div class="divide-y px-4">
      {#each plans.tasks.toReversed() as task (task.id)}<PlanDetails {view} {plans} {task} />{/each}
    </div>
  {/if}
</Drawer>

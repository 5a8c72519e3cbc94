<script lang="ts">
  import Package from '@lucide/svelte/icons/package';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Drawer from '$lib/ui/kit/overlays/Drawer.svelte';
  import { viewOf, type PanelProps } from '$lib/ui/state/view.svelte';
  import ArtifactList from './ArtifactList.svelte';
  import { Plans } from './plans.svelte';

  const { session, onclose }: PanelProps = $props();

  const view = $derived(viewOf(session));
  const plans = $derived(new Plans(view));
  const groups = $derived(
    plans.tasks
      .map((task) => ({ task, artifacts: plans.artifactsOf(task) }))
      .filter(({ artifacts }) => artifacts.length > 0)
      .reverse(),
  );
</script>

<Drawer title="Artifacts" {onclose}>
  {#each groups as { task, artifacts } (task.id)}
    <section class="ps-4 pe-2 pt-4">
      <h3 class="truncate pb-1 text-xs font-medium text-muted" dir="auto">{task.goal}</h3>
      <ArtifactList {view} {artifacts} />
    </section>
  {:else}
    <EmptyState title="No artifacts yet" icon={Package}>
      Every file that is written while a task is open is listed here.
    </EmptyState>
  {/each}
</Drawer>

<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import Plus from '@lucide/svelte/icons/plus';
  import type { Automation } from '$lib/domain/automations';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import PageHeader from '$lib/ui/page/PageHeader.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import AutomationCard from './AutomationCard.svelte';
  import AutomationDialog from './AutomationDialog.svelte';
  import { Unaccepted } from './unaccepted.svelte';

  const app = getApp();
  const { automations } = app.settings;
  const unaccepted = new Unaccepted(app);
  let editing = $state.raw<{ automation?: Automation }>();
</script>

<PageHeader title="Automations">
  <Button variant="primary" icon={Plus} onclick={() => (editing = {})}>New automation</Button>
</PageHeader>

{#if $automations.length === 0}
  <EmptyState icon={Clock} title="No automations yet">
    An automation starts a conversation on a schedule, while Easel is open on this device.
  </EmptyState>
{:else}
  <div class="overflow-y-auto">
    <ul class="mx-auto max-w-column divide-y p-4">
      {#each $automations as automation (automation.id)}
        <AutomationCard
          {automation}
          waits={unaccepted.list.some(({ id }) => id === automation.id)}
          onedit={() => (editing = { automation })}
        />
      {/each}
    </ul>
  </div>
{/if}

{#if editing}<AutomationDialog automation={editing.automation} onclose={() => (editing = undefined)} />{/if}

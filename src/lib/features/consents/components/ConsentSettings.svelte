<script lang="ts">
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import ConsentRow from './ConsentRow.svelte';
  import { watchGroups, type Listing } from './groups';

  const app = getApp();
  let listing = $state.raw<Listing>();

  $effect(() => watchGroups(app, (next) => (listing = next)));
</script>

<SettingsGroup
  title="Standing consents"
  description="What this device may send without asking again. Revoke one, and Easel asks the next time."
>
  {#if listing?.failure}
    <Notice kind="error">{listing.failure}</Notice>
  {:else if listing?.groups.length === 0}
    <EmptyState icon={ShieldCheck} title="No standing consents">
      When you let a script, a page, a tool or a local conversation reach a host, it is listed here.
    </EmptyState>
  {/if}
  {#each listing?.groups ?? [] as { title, rows } (title)}
    <div>
      <h3 class="border-b pb-1.5 text-xs font-medium text-muted">{title}</h3>
      <ul aria-label={title} class="divide-y">
        {#each rows as row (row.key)}<ConsentRow {row} />{/each}
      </ul>
    </div>
  {/each}
</SettingsGroup>

<script lang="ts">
  import { turnOff } from '$lib/sync/setup';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import Excluded from './Excluded.svelte';
  import SyncOff from './SyncOff.svelte';
  import SyncOn from './SyncOn.svelte';

  const { sync } = getApp();
  const { current, startError } = sync;
</script>

{#await sync.ready() then}
  {#if $startError}
    <Notice kind="error" title="Sync could not start.">
      {$startError}
      {#snippet actions()}
        <Button size="sm" onclick={() => sync.restart()}>Try again</Button>
        <Button size="sm" onclick={() => attempt(() => turnOff(sync))}>Turn off sync</Button>
      {/snippet}
    </Notice>
  {:else if $current?.config.exclusion}
    <Excluded sync={$current} exclusion={$current.config.exclusion} />
  {:else if $current}
    <SyncOn sync={$current} />
  {:else}
    <SyncOff />
  {/if}
{/await}

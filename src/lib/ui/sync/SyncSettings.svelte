<script lang="ts">
  import { getApp } from '../app-context';
  import Notice from '../kit/Notice.svelte';
  import SyncOff from './SyncOff.svelte';
  import SyncOn from './SyncOn.svelte';

  const { sync } = getApp();
  const { current, fault } = sync;
</script>

{#await sync.ready() then}
  {#if $fault}
    <Notice kind="error" title="Sync could not start.">{$fault}</Notice>
  {:else if $current}
    <SyncOn sync={$current} />
  {:else}
    <SyncOff />
  {/if}
{/await}

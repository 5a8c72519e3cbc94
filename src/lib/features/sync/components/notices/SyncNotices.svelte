<!-- @component What sync needs the user to decide, above every page. -->
<script lang="ts">
  import { getApp } from '$lib/ui/state/app-context';
  import JoinNotice from './JoinNotice.svelte';
  import KeyNotice from './KeyNotice.svelte';
  import RescuedNotice from './RescuedNotice.svelte';

  const { current, rescued } = getApp().sync;
</script>

{#each $rescued.slice(0, 1) as id (id)}<RescuedNotice {id} more={$rescued.length - 1} />{/each}
{#if $current}<KeyNotice sync={$current} /><JoinNotice sync={$current} />{/if}

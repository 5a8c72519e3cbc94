<!-- @component A reminder in the sidebar, shown when the data on this device is at risk. -->
<script lang="ts">
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import { getApp } from '$lib/ui/state/app-context';
  import { Safety } from './safety.svelte';

  const safety = new Safety(getApp().store);

  const warning = $derived.by(() => {
    if (!safety.facts) return undefined;
    const { schedule, overdue, persistent, last } = safety.facts;
    if (schedule) return schedule.failure && 'Folder backups need your attention';
    if (overdue) return 'Time for a backup';
    return !persistent && !last && 'This browser may clear your data';
  });
</script>

{#if warning}
  <div class="shrink-0 px-2 pt-1">
    <a href="#/settings/data" class="row text-xs! text-muted">
      <ShieldAlert class="text-warning" />{warning}
    </a>
  </div>
{/if}

<!-- @component Under a script: the paired devices that it can be run on. -->
<script lang="ts">
  import MonitorPlay from '@lucide/svelte/icons/monitor-play';
  import { followRemoteRuns, runOn } from '$lib/sync/live/remote-script';
  import type { Sync } from '$lib/sync/sync';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatRelativeTime } from '$lib/ui/kit/format';
  import { attempt } from '$lib/ui/kit/toast';
  import type { Session } from '$lib/workspace/session';

  const { sync, session, fileId }: { sync: Sync; session: Session; fileId: string } = $props();
  const { view } = $derived(sync);

  $effect(() => followRemoteRuns(sync, session, fileId));
</script>

{#each $view.devices.filter(({ remoteRuns }) => remoteRuns) as device (device.id)}
  <div class="flex shrink-0 items-center gap-3 px-4 pb-2.5">
    <Button
      size="sm"
      icon={MonitorPlay}
      disabled={!device.online}
      onclick={() => attempt(() => runOn(sync, device, session, fileId))}
    >
      <span class="max-w-44 truncate">Run on {device.name}</span>
    </Button>
    <span class="truncate text-xs text-muted">Last seen {formatRelativeTime(device.lastSeen)}</span>
  </div>
{/each}

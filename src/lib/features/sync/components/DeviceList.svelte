<script lang="ts">
  import type { Sync } from '$lib/sync/sync';
  import Button from '$lib/ui/kit/Button.svelte';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import { formatRelativeTime } from '$lib/ui/kit/format';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { askToRemove } from './confirmations';

  const { sync }: { sync: Sync } = $props();

  const app = getApp();
  const { view, config } = $derived(sync);
  const cancelling = new Job();
</script>

{#if config.removal?.cancelled}
  <Notice title="The removal of “{config.removal.name}” is cancelled.">
    Sync goes on once Easel has deleted the unfinished copy from the bucket.
  </Notice>
{:else if config.removal}
  <Notice kind={$view.failure ? 'warning' : 'info'} title="Removing “{config.removal.name}”…">
    {$view.failure
      ? `It is not shut out yet, and Easel keeps trying. ${$view.failure.message}`
      : 'All that is in the bucket is being encrypted with a new key. Keep Easel open until the new recovery code shows.'}
    {#if !$view.failure}
      <div class="mt-2">
        <Progress label="Removal progress" value={$view.copied?.done} max={$view.copied?.total} />
      </div>
    {/if}
    {#snippet actions()}
      <Button
        size="sm"
        busy={cancelling.busy}
        onclick={() => cancelling.run(() => attempt(() => sync.cancelRemoval()))}
      >
        Cancel
      </Button>
    {/snippet}
  </Notice>
{:else if $view.devices.length > 0}
  <ul aria-label="Devices" class="divide-y rounded-xl border">
    {#each $view.devices as device (device.id)}
      <li class="flex items-center gap-2 py-2 ps-3 pe-2">
        <div class="min-w-0 grow">
          <div class="flex flex-wrap items-center gap-x-2">
            <span class="truncate font-medium" dir="auto">{device.name}</span>
            {#if device.remoteRuns}<Chip>Allows remote runs</Chip>{/if}
          </div>
          <p class="text-xs text-muted">Last seen {formatRelativeTime(device.lastSeen)}</p>
        </div>
        <Button
          variant="ghost"
          aria-label="Remove {device.name}"
          onclick={() => attempt(() => askToRemove(app.sync, device, $view.devices))}
        >
          Remove
        </Button>
      </li>
    {/each}
  </ul>
{:else if $view.checkedAt > 0 && !$view.failure}
  <p class="text-muted">None yet.</p>
{:else}
  <p class="text-muted">Waiting for the bucket to answer.</p>
{/if}

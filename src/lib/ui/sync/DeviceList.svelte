<script lang="ts">
  import type { Device } from '$lib/transfer/sync/presence';
  import type { Sync } from '$lib/transfer/sync/sync';
  import { confirm } from '../kit/ask';
  import Button from '../kit/Button.svelte';
  import Chip from '../kit/Chip.svelte';
  import { formatRelativeTime } from '../kit/format';

  const { sync }: { sync: Sync } = $props();
  const { view } = $derived(sync);

  async function remove({ id, name }: Device): Promise<void> {
    const agreed = await confirm({
      title: `Remove “${name}” from the list?`,
      message:
        'Its work stays. This does not shut it out: it is back as soon as it syncs, unless you change the bucket’s keys.',
      action: 'Remove',
    });
    if (agreed) sync.forgetDevice(id);
  }
</script>

{#if $view.devices.length > 0}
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
        <Button variant="ghost" aria-label="Remove {device.name}" onclick={() => remove(device)}>
          Remove
        </Button>
      </li>
    {/each}
  </ul>
{:else}
  <p class="text-muted">None yet.</p>
{/if}

<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { onMount } from 'svelte';
  import { loadAsset } from '$lib/sandbox/frame/assets';
  import {
    LOCKFILE,
    readLockfile,
    removeStoredPackages,
    storedPackages,
    type StoredPackages,
  } from '$lib/sandbox/python/packages';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';

  const job = new Job();
  let stored = $state.raw<StoredPackages>();

  async function refresh(): Promise<void> {
    stored = await storedPackages(() => loadAsset(LOCKFILE).then(readLockfile));
  }

  onMount(() => void job.run(refresh));
</script>

{#if job.error}<Notice kind="error">{job.error}</Notice>{/if}
{#if stored?.bytes}
  <div class="flex items-center gap-3 rounded-xl border p-3">
    <div class="min-w-0 grow">
      <p class="font-medium">{stored.names.join(', ') || 'Packages of an earlier version'}</p>
      <p class="text-xs text-muted">{formatBytes(stored.bytes)} · <span class="text-accent">Stored</span></p>
    </div>
    <Button
      icon={Trash}
      aria-label="Remove Python packages"
      onclick={() => job.run(() => removeStoredPackages().then(refresh))}
    >
      Remove
    </Button>
  </div>
{:else if stored}
  <p class="rounded-xl border p-3 text-muted">No package has been downloaded.</p>
{/if}

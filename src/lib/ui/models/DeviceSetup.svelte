<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { onDestroy } from 'svelte';
  import { OFFERED_MODELS, pageOf } from '$lib/models/device/offered';
  import Button from '../kit/Button.svelte';
  import { formatBytes } from '../kit/format';
  import IconButton from '../kit/IconButton.svelte';
  import Notice from '../kit/Notice.svelte';
  import { confirm } from '../kit/overlays/ask';
  import Progress from '../kit/Progress.svelte';
  import { attempt } from '../kit/toast';
  import { getApp } from '../state/app-context';
  import { DeviceModels } from './device-models.svelte';

  const device = new DeviceModels(getApp());
  const offers = $derived(OFFERED_MODELS.filter(({ file }) => !(file in device.sizes)));
  let picker: HTMLInputElement;

  onDestroy(() => device.cancel());

  function addChosen(): void {
    const file = picker.files?.[0];
    picker.value = '';
    if (file) void device.addFile(file);
  }

  async function remove(id: string): Promise<void> {
    const message = 'This frees its space. Conversations that used it stay, and need another model to go on.';
    if (await confirm({ title: `Remove ${id}?`, message, action: 'Remove', danger: true }))
      await device.remove(id);
  }
</script>

<div class="flex flex-col gap-4 border-t pt-6">
  <p class="text-muted">
    The model runs inside this browser, with no key and no server, and works offline once it is stored. Small
    models are slower and make more mistakes than hosted ones.
  </p>

  {#if device.job}
    {const { name, fraction } = $derived(device.job)}
    <div class="flex items-center gap-4 rounded-xl bg-soft px-3 py-2.5">
      <div class="flex min-w-0 grow flex-col gap-2">
        <p class="flex justify-between gap-2">
          <span class="truncate font-medium">{name}</span>
          <span class="shrink-0 text-muted tabular-nums">
            {fraction < 1 ? `${Math.floor(fraction * 100)}%` : 'Starting…'}
          </span>
        </p>
        <Progress label="Storing {name}" value={fraction < 1 ? fraction : undefined} />
      </div>
      <Button onclick={() => device.cancel()}>Cancel</Button>
    </div>
  {:else if device.error}
    <Notice kind="error">{device.error}</Notice>
  {/if}

  <ul class="divide-y rounded-xl border *:flex *:items-center *:gap-2 *:p-3">
    {#each Object.entries(device.sizes) as [id, size] (id)}
      <li>
        <div class="min-w-0 grow">
          <p class="truncate font-medium">{id}</p>
          <p class="text-xs text-muted">{formatBytes(size)} · stored on this device</p>
        </div>
        <IconButton icon={Trash} label="Remove {id}" onclick={() => attempt(() => remove(id))} />
        <Button variant="primary" aria-label="Use {id}" onclick={() => device.use(id)}>Use</Button>
      </li>
    {/each}
    {#each offers as offer (offer.file)}
      <li>
        <div class="min-w-0 grow">
          <p class="font-medium">{offer.name}</p>
          <p class="text-xs text-muted">
            {formatBytes(offer.bytes)} ·
            <a class="link" href={pageOf(offer)} target="_blank" rel="noreferrer">{offer.licence}</a>
            · {offer.note}
          </p>
        </div>
        <Button
          icon={Download}
          aria-label="Download {offer.name}"
          disabled={Boolean(device.job)}
          onclick={() => device.download(offer)}
        >
          Download
        </Button>
      </li>
    {/each}
  </ul>

  <div class="flex flex-wrap items-center gap-3">
    <Button icon={FolderOpen} disabled={Boolean(device.job)} onclick={() => picker.click()}>
      Choose a GGUF file
    </Button>
    <span class="text-xs text-muted">Up to 2 GB. Downloads come from Hugging Face.</span>
    <input bind:this={picker} type="file" accept=".gguf" aria-label="GGUF file" hidden onchange={addChosen} />
  </div>
</div>

<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { droppedFiles, holdsFiles } from '$lib/ui/files/choose';
  import Button from '$lib/ui/kit/Button.svelte';
  import Segmented from '$lib/ui/kit/fields/Segmented.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import type { Choice } from '$lib/ui/kit/types';
  import { getApp } from '$lib/ui/state/app-context';
  import { getShell } from '$lib/ui/state/shell.svelte';
  import { droppedFolder } from '../../folders/sources';
  import FolderChooser from './FolderChooser.svelte';
  import FolderReview from './FolderReview.svelte';
  import { Opening } from './opening.svelte';
  import OpenProgress from './OpenProgress.svelte';
  import { canTakeCheckout, type Place } from './place';
  import RemoteFields from './RemoteFields.svelte';

  const props: { dropped?: FileSystemEntry[]; onclose: () => void } = $props();
  const { dropped, onclose } = untrack(() => ({ ...props }));
  const { view } = getShell();
  const opening = new Opening(getApp(), view, onclose);
  const { job } = opening;

  const offersHere = view?.meta.createdAt !== undefined && canTakeCheckout(view);
  const places: Choice<Place>[] = [
    ...(offersHere ? [{ value: 'here' as const, label: 'This one' }] : []),
    { value: 'conversation', label: offersHere ? 'New conversation' : 'Conversation' },
    { value: 'project', label: 'Project' },
  ];
  if (offersHere && dropped) opening.place = 'here';
  if (dropped) void opening.readFolder(droppedFolder(dropped));
  onDestroy(() => job.cancel());

  const isReady = $derived(opening.folder ? opening.folder.files.length > 0 : !!opening.form.address.trim());
  const endsWait = $derived(!!opening.waitsUntil && opening.lacksToken && !!opening.form.token.trim());
  const busy = $derived(job.busy && !endsWait);

  function submit(): void {
    if (isReady && !busy) void opening.open();
  }

  function ondrop(event: DragEvent): void {
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const files = droppedFiles(event);
    if (job.busy || !files[0]) return;
    if (files.length === 1 && !entries[0]?.isDirectory) void opening.readZip(files[0]);
    else void opening.readFolder(droppedFolder(entries));
  }
</script>

<svelte:document ondragover={(event) => holdsFiles(event) && event.preventDefault()} {ondrop} />

<Dialog title={opening.folder ? `Open ${opening.folder.name}` : 'Open a repository'} {onclose}>
  <div class="space-y-4">
    {#if opening.folder}
      <FolderReview folder={opening.folder} ticked={opening.ticked} />
    {:else}
      <RemoteFields {opening} onenter={submit} />
    {/if}
    <div class="flex flex-wrap items-center gap-x-3 gap-y-1" inert={opening.saving}>
      <span aria-hidden="true" class="font-medium">Open in</span>
      <Segmented label="Open in" options={places} bind:value={opening.place} />
    </div>
    {#if job.error}<Notice kind="error">{job.error}</Notice>{/if}
    {#if job.busy}
      <OpenProgress {opening} />
    {:else if !opening.folder}
      <FolderChooser {opening} />
    {/if}
  </div>
  {#snippet footer()}
    <Button disabled={opening.saving} onclick={onclose}>Cancel</Button>
    <Button variant="primary" {busy} disabled={!isReady} onclick={submit}>Open</Button>
  {/snippet}
</Dialog>

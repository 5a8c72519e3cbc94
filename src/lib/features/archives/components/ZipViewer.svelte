<script lang="ts">
  import FileArchive from '@lucide/svelte/icons/file-archive';
  import PackageOpen from '@lucide/svelte/icons/package-open';
  import { onMount, untrack } from 'svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import { formatBytes, formatCount } from '$lib/ui/kit/format';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import ViewerToolbar from '$lib/ui/preview/controls/ViewerToolbar.svelte';
  import type { BytesViewerProps } from '$lib/ui/preview/viewer-types';
  import { listInWorker } from '../client';
  import type { Listing } from '../unpack';
  import EntryList from './EntryList.svelte';
  import { Extraction } from './extraction.svelte';

  const { workspace, file, read }: BytesViewerProps = $props();

  const opening = new Job();
  const extraction = untrack(() => Extraction.of(workspace, file));
  let listing = $state.raw<Listing>();

  const files = $derived(listing?.entries.filter(({ type }) => type === 'file') ?? []);
  const size = $derived(files.reduce((sum, entry) => sum + entry.size, 0));
  const failure = $derived(listing?.refusal ?? extraction.job.error);

  onMount(() => {
    const { path } = file;
    void opening.run(async (signal) => (listing = await listInWorker(await read(), signal)));
    return () => {
      opening.cancel();
      // The workspace may be closing too, and could then no longer store the files.
      if (extraction.job.busy) toast(`Stopped extracting ${path}, since it was closed.`);
      extraction.job.cancel();
    };
  });
</script>

<div class="flex h-full min-h-0 flex-col">
  {#if opening.error}
    <EmptyState icon={FileArchive} title="This zip cannot be opened">
      <p role="alert">{opening.error}</p>
    </EmptyState>
  {:else if !listing}
    <div class="m-auto"><Spinner label="Opening the zip" /></div>
  {:else if listing.entries.length === 0}
    <EmptyState icon={FileArchive} title="This zip holds no files" />
  {:else}
    <ViewerToolbar>
      <span class="px-1 text-muted">{formatCount(files.length, 'file')}, {formatBytes(size)} unpacked</span>
      <div class="ms-auto flex items-center gap-2">
        {#if extraction.job.busy}
          <div class="w-24"><Progress label="Extracting" value={extraction.progress} /></div>
          <Button size="sm" onclick={() => extraction.job.cancel()}>Cancel</Button>
        {:else}
          <Button
            size="sm"
            variant={extraction.folder ? 'secondary' : 'primary'}
            icon={PackageOpen}
            disabled={Boolean(listing.refusal) || files.length === 0}
            onclick={() => extraction.start(file, read)}
          >
            Extract
          </Button>
        {/if}
      </div>
    </ViewerToolbar>
    {#if failure}
      <Notice kind="warning" class="m-2" title="This zip cannot be extracted">{failure}</Notice>
    {:else if extraction.folder}
      <Notice class="m-2">
        Extracted {formatCount(extraction.folder.files.length, 'file')} to {extraction.folder.path}/
        {#snippet actions()}
          <Button size="sm" onclick={() => attempt(() => extraction.undo())}>Undo</Button>
        {/snippet}
      </Notice>
    {/if}
    <EntryList entries={listing.entries} />
  {/if}
</div>

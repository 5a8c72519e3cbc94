<script lang="ts">
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import { readRedactor } from '$lib/store/device/secrets';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import { canLinkFolders, pickFolder, type Folder } from '$lib/workspace/folder/disk';
  import type { Mirror } from '$lib/workspace/folder/mirror';
  import { mirrorOf } from '$lib/workspace/folder/mirrors';
  import { scanFolder, type Scan } from '$lib/workspace/folder/scan';
  import Button from '../../kit/Button.svelte';
  import { attempt } from '../../kit/toast';
  import FolderFilesDialog from './FolderFilesDialog.svelte';
  import LinkedFolder from './LinkedFolder.svelte';

  const { workspace, onlink }: { workspace: Workspace; onlink?: () => void } = $props();

  let mirror: Mirror | undefined = $state.raw();
  let picked: (Scan & { folder: Folder }) | undefined = $state.raw();
  let busy = $state(false);
  const link = $derived(mirror?.state);

  $effect(() => {
    const opening = mirrorOf(workspace.volume);
    void attempt(async () => (mirror = await opening));
  });

  async function work(job: () => Promise<void>): Promise<void> {
    busy = true;
    await attempt(job);
    busy = false;
  }

  async function pick(): Promise<void> {
    const folder = await pickFolder();
    if (folder)
      picked = { folder, ...(await scanFolder(folder, await readRedactor(workspace.volume.store))) };
  }

  async function connect(folder: Folder, chosen: string[], declined: string[]): Promise<void> {
    onlink?.();
    await mirror?.link(folder);
    await mirror?.addFiles(chosen, declined);
  }
</script>

<section aria-label="Linked folder" class="max-h-1/2 shrink-0 space-y-2 overflow-y-auto border-t px-4 py-3">
  {#if mirror && $link}
    <LinkedFolder {mirror} link={$link} />
  {:else}
    <div class="flex items-center gap-3">
      <p class="grow text-xs text-muted">
        {canLinkFolders()
          ? 'Keep these files in a folder on your computer, both ways.'
          : 'This browser cannot link folders. Chrome and Edge on a computer can.'}
      </p>
      <Button icon={FolderSync} {busy} disabled={!mirror || !canLinkFolders()} onclick={() => work(pick)}>
        Link a folder
      </Button>
    </div>
  {/if}
</section>

{#if picked}
  {const { folder, files, skipped } = $derived(picked)}
  <FolderFilesDialog
    title="Link {folder.name}"
    action="Link folder"
    {files}
    {skipped}
    onconfirm={(chosen, declined) => work(() => connect(folder, chosen, declined))}
    onclose={() => (picked = undefined)}
  />
{/if}

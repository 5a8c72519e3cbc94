<!-- @component A workspace's files as a tree, or one of them in full. -->
<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import Trash from '@lucide/svelte/icons/trash-2';
  import Upload from '@lucide/svelte/icons/upload';
  import { tick, type Snippet } from 'svelte';
  import type { WorkspaceFile } from '$lib/domain/files';
  import { workingTreeOf } from '$lib/workspace/checkout/checkout';
  import { deletedFiles } from '$lib/workspace/files/deleted-files';
  import { uploadAll } from '$lib/workspace/files/upload-all';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import Button from '../kit/Button.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import { formatBytes, formatCount } from '../kit/format';
  import { attempt } from '../kit/toast';
  import type { MenuItem } from '../kit/types';
  import { chooseFiles, droppedFiles, holdsFiles } from './choose';
  import DeletedFiles from './DeletedFiles.svelte';
  import DownloadAll from './DownloadAll.svelte';
  import { fileMenu } from './file-actions';
  import FileViewer from './FileViewer.svelte';
  import FolderPanel from './folder/FolderPanel.svelte';
  import FileTree from './FileTree.svelte';
  import { marksOf, type Marks } from './tree/marks';

  interface Props {
    workspace: Workspace;
    /** The id of the file that is on show elsewhere. */
    current?: string;
    /** Shows a file elsewhere. Without it, the file takes the place of the tree. */
    onshow?: (fileId: string) => void;
    /** Offers Open in canvas. */
    onedit?: (fileId: string) => void;
    /** Called before files or a folder are added. */
    onadd?: () => void;
    /** Shown above the tree. */
    above?: Snippet;
    /** Shown under the tree. */
    children?: Snippet;
  }

  const { workspace, current, onshow, onedit, onadd, above, children }: Props = $props();

  let fileId = $state<string>();
  const show = $derived(onshow ?? ((id: string) => (fileId = id)));
  const files = $derived(workspace.files);
  const viewed = $derived($files.find(({ id }) => id === fileId));
  const size = $derived($files.reduce((sum, { revision }) => sum + revision.size, 0));
  const menu = (file: WorkspaceFile): MenuItem[] => fileMenu(workspace, file, onedit);
  const deleted = $derived($files && deletedFiles(workspace));
  let list: HTMLElement | undefined = $state();
  let tree = $state<FileTree>();
  let marks = $state.raw<Marks>();
  let showsDeleted = $state(false);
  let uploading = $state(false);

  async function add(chosen: File[]): Promise<void> {
    uploading = true;
    await attempt(() => uploadAll(workspace, chosen, onadd));
    uploading = false;
  }

  async function back(): Promise<void> {
    const left = showsDeleted ? undefined : fileId;
    fileId = undefined;
    showsDeleted = false;
    await tick();
    if (left) await tree?.focusFile(left);
    else list?.querySelector<HTMLElement>('[data-deleted]')?.focus();
  }

  $effect(() => {
    const checkout = $files && workingTreeOf(workspace);
    let isStale = false;
    if (!checkout) marks = undefined;
    // It fails only if a `.gitignore` is not on this device, and the tree is of use without marks.
    else
      marksOf(checkout).then(
        (next) => isStale || (marks = next),
        () => undefined,
      );
    return () => (isStale = true);
  });
</script>

{#if viewed}
  <FileViewer {workspace} file={viewed} menu={menu(viewed)} onback={back} onview={show} />
{:else if showsDeleted}
  <DeletedFiles {workspace} files={deleted} onback={back} onview={show} />
{/if}
<div
  bind:this={list}
  role="presentation"
  class="flex min-h-0 grow flex-col"
  hidden={viewed !== undefined || showsDeleted}
  ondragover={(event) => holdsFiles(event) && event.preventDefault()}
  ondrop={(event) => add(droppedFiles(event))}
>
  {@render above?.()}
  <div class="flex flex-wrap items-center gap-2 px-4 pt-3 pb-1">
    <Button icon={Upload} busy={uploading} onclick={async () => add(await chooseFiles())}>Upload</Button>
    {#if $files.length > 0}
      <DownloadAll {workspace} />
      <span class="ms-auto text-xs text-muted">
        {formatCount($files.length, 'file')} · {formatBytes(size)}
      </span>
    {/if}
  </div>
  {#if $files.length > 0 || marks?.missing.length}
    <FileTree bind:this={tree} {workspace} files={$files} {marks} {menu} {current} onview={show} />
  {:else}
    <div class="min-h-0 grow overflow-hidden p-2">
      <EmptyState icon={Files} title="No files yet">
        What you attach, and what agents and scripts write, is kept here.
      </EmptyState>
    </div>
  {/if}
  <div class="shrink-0 p-2 pt-0">
    {@render children?.()}
    <button type="button" class="row text-muted" data-deleted onclick={() => (showsDeleted = true)}>
      <Trash />
      <span class="grow">Deleted files</span>
      {#if deleted.length > 0}<span aria-hidden="true" class="text-xs tabular-nums">
          {formatCount(deleted.length)}
        </span>{/if}
    </button>
  </div>
  <FolderPanel {workspace} onlink={onadd} />
</div>

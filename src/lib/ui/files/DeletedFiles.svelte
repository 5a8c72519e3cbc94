<!-- @component A workspace's deleted files. They can be restored until the user erases them here. -->
<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { onMount, tick } from 'svelte';
  import type { WorkspaceFile } from '$lib/domain/files';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import Button from '../kit/Button.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import { formatCount, formatRelativeTime } from '../kit/format';
  import { attempt } from '../kit/toast';
  import BackBar from './BackBar.svelte';
  import { askToErase, restoreFile } from './deleted-actions';
  import DeletedFile from './DeletedFile.svelte';
  import { fileIcon } from './file-icon';

  interface Props {
    workspace: Workspace;
    files: WorkspaceFile[];
    onback: () => void;
    onview: (fileId: string) => void;
  }

  const { workspace, files, onback, onview }: Props = $props();

  const PAGE = 200;
  const id = $props.id();
  let viewedId = $state<string>();
  let shown = $state(PAGE);
  let bar = $state<BackBar>();
  const viewed = $derived(files.find((file) => file.id === viewedId));

  // Text that was typed just before a file was deleted is not in a revision yet, so make one.
  onMount(() => void attempt(() => workspace.checkpoint()));

  function detailOf({ id, deletedAt }: WorkspaceFile): string {
    const revisions = formatCount(workspace.revisions(id).length, 'revision');
    return deletedAt ? `${revisions} · deleted ${formatRelativeTime(deletedAt)}` : revisions;
  }

  /** The focused button disappears with the files that it acted on, so the focus has to be moved. */
  async function change(job: () => unknown): Promise<void> {
    await attempt(async () => job());
    await tick();
    bar?.focus();
  }

  const restore = (file: WorkspaceFile): Promise<void> => change(() => restoreFile(workspace, file));
</script>

{#if viewed}
  <DeletedFile
    {workspace}
    file={viewed}
    detail={detailOf(viewed)}
    onrestore={() => restore(viewed)}
    onback={() => (viewedId = undefined)}
    {onview}
  />
{:else}
  <BackBar bind:this={bar} title="Deleted files" detail={formatCount(files.length, 'file')} {onback}>
    {#if files.length > 0}<Button onclick={() => change(() => askToErase(workspace, files))}>
        Empty
      </Button>{/if}
  </BackBar>
  {#if files.length === 0}
    <EmptyState icon={Trash} title="No deleted files">
      What you, an agent or a script deletes is kept here until you empty it.
    </EmptyState>
  {:else}
    <div class="min-h-0 grow overflow-y-auto p-2">
      <ul aria-label="Deleted files">
        {#each files.slice(0, shown) as file (file.id)}
          {const Icon = $derived(fileIcon(file))}
          <li class="flex items-center gap-2 pe-2">
            <button
              id="{id}-{file.id}"
              type="button"
              class="row h-auto min-w-0 py-1.5"
              onclick={() => (viewedId = file.id)}
            >
              <Icon class="text-muted" />
              <span class="min-w-0 grow">
                <span class="block truncate">{file.path}</span>
                <span class="block truncate text-xs text-muted">{detailOf(file)}</span>
              </span>
            </button>
            <Button size="sm" aria-describedby="{id}-{file.id}" onclick={() => restore(file)}>
              Restore file
            </Button>
          </li>
        {/each}
      </ul>
      {#if shown < files.length}<Button class="m-2" onclick={() => (shown += PAGE)}>Show more</Button>{/if}
    </div>
  {/if}
{/if}

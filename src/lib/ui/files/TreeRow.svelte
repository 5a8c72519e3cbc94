<!-- @component One row of the tree: a folder, a file, or a file of the base that is deleted or was never brought in. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Folder from '@lucide/svelte/icons/folder';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { nextTask } from '$lib/base/async';
  import type { WorkspaceFile } from '$lib/domain/files';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import { formatBytes } from '../kit/format';
  import IconButton from '../kit/IconButton.svelte';
  import Menu from '../kit/overlays/Menu.svelte';
  import { attempt, toast } from '../kit/toast';
  import type { MenuItem } from '../kit/types';
  import ChangeMark from './ChangeMark.svelte';
  import { fileIcon } from './file-icon';
  import { absenceLabel, fetchAbsentFile, restoreBaseFile } from './missing-files';
  import type { Mark } from './tree/marks';
  import type { MissingFile, Row } from './tree/rows';

  interface Props {
    workspace: Workspace;
    row: Row;
    mark?: Mark;
    isCurrent: boolean;
    menu: (file: WorkspaceFile) => MenuItem[];
    ontoggle: () => void;
    onview: (fileId: string) => void;
  }

  const { workspace, row, mark, isCurrent, menu, ontoggle, onview }: Props = $props();

  const { entry, path, name } = $derived(row);
  const Icon = $derived(path.endsWith('/') ? Folder : fileIcon(entry ?? row));
  let downloading = $state(false);

  const restore = ({ path, base }: MissingFile): Promise<unknown> =>
    attempt(() => restoreBaseFile(workspace, path, base));

  async function openMissing(file: MissingFile): Promise<void> {
    if (file.base.hash)
      return void toast(`${file.path} has been deleted.`, {
        action: { label: 'Restore', onselect: () => restore(file) },
      });
    if (downloading) return;
    downloading = true;
    // The row is replaced by the file's own before the download returns.
    const show = onview;
    await attempt(async () => {
      const id = await fetchAbsentFile(workspace, file.base);
      if (id) show(id);
    });
    downloading = false;
  }
</script>

{#each { length: row.level - 1 }, level (level)}<span class="ms-4 w-1 min-w-0 self-stretch border-s"
  ></span>{/each}
{#if !entry}
  <button
    type="button"
    class={['row relative min-w-0', mark === 'ignored' && 'text-muted']}
    aria-expanded={row.open}
    onclick={ontoggle}
  >
    <ChevronRight class={['text-muted transition-transform', row.open && 'rotate-90']} />
    <span class="truncate font-medium">{name}</span>
    {#if mark}<ChangeMark {mark} />{/if}
  </button>
{:else if 'id' in entry}
  <button
    type="button"
    class={['row relative min-w-0', mark === 'ignored' && 'text-muted']}
    data-file={entry.id}
    aria-current={isCurrent ? 'page' : undefined}
    onclick={() => onview(entry.id)}
  >
    <Icon class="text-muted" />
    <span class="grow truncate">{name}</span>
    <span class="shrink-0 text-xs text-muted">{formatBytes(entry.revision.size)}</span>
    {#if mark}<ChangeMark {mark} />{/if}
  </button>
  <!-- The menus are half the work of drawing a screenful of rows, so each gets a task of its own. -->
  {#await nextTask()}
    <span class="w-7 shrink-0 touch:w-11"></span>
  {:then}
    <Menu label="Actions for {path}" size="sm" items={menu(entry)} />
  {/await}
{:else}
  <button
    type="button"
    class="row relative min-w-0 text-muted"
    aria-busy={downloading}
    onclick={() => openMissing(entry)}
  >
    <Icon class="opacity-60" />
    <span class={['grow truncate', { 'line-through': entry.base.hash }]}>{name}</span>
    {#if entry.base.hash}
      <ChangeMark mark="deleted" />
    {:else}
      <span class="shrink-0 text-xs">{downloading ? 'downloading…' : absenceLabel(entry.base)}</span>
    {/if}
  </button>
  {#if entry.base.hash}<IconButton
      icon={Undo}
      size="sm"
      label="Restore {path}"
      onclick={() => restore(entry)}
    />{/if}
{/if}

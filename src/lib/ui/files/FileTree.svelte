<!-- @component A workspace's files in their folders. Only the rows near the screen are drawn. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { on } from 'svelte/events';
  import { SvelteMap } from 'svelte/reactivity';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import type { WorkspaceFile } from '$lib/domain/files';
  import { byPath, foldersOf } from '$lib/domain/paths';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import type { MenuItem } from '../kit/types';
  import type { Marks } from './tree/marks';
  import { rowAfterKey, rowsOf, type Row } from './tree/rows';
  import TreeRow from './TreeRow.svelte';

  interface Props {
    workspace: Workspace;
    files: WorkspaceFile[];
    marks?: Marks;
    /** The id of the file to mark as being on show. */
    current?: string;
    menu: (file: WorkspaceFile) => MenuItem[];
    onview: (fileId: string) => void;
  }

  const { workspace, files, marks, current, menu, onview }: Props = $props();

  const OPEN_FOLDERS_UP_TO = 60;
  const toggled = new SvelteMap<string, boolean>();
  let element = $state<HTMLElement>();
  let list = $state<VirtualizerHandle>();
  /** The row that last had the focus stays drawn, so that scrolling takes away neither the focus nor its menu. */
  let focused = $state<Pick<Row, 'key' | 'path'>>();

  const entries = $derived.by(() => {
    // The marks arrive a moment after the files.
    const missing = marks?.missing.filter(
      ({ base }) => !marks.tree.volume.table.index.value.byPath.has(base.path),
    );
    return files && missing?.length ? [...files, ...missing].sort(byPath) : files;
  });
  const rows = $derived(
    rowsOf(entries, (folder) => toggled.get(folder) ?? entries.length <= OPEN_FOLDERS_UP_TO),
  );
  const cursor = $derived(focused ? rows.findIndex(({ key }) => key === focused?.key) : -1);

  /** Scrolls to a file, through any closed folders. */
  async function reveal(id: string): Promise<number> {
    for (const folder of foldersOf(workspace.get(id)?.path ?? '')) toggled.set(`${folder}/`, true);
    await tick();
    const index = rows.findIndex(({ key }) => key === id);
    if (index >= 0) list?.scrollToIndex(index, { align: 'nearest' });
    return index;
  }

  export async function focusFile(id: string): Promise<void> {
    await focusRow(await reveal(id));
  }

  async function focusRow(index: number): Promise<void> {
    focused = rows[index];
    if (!focused) return;
    list?.scrollToIndex(index, { align: 'nearest' });
    await tick();
    element?.querySelector<HTMLElement>(`[data-row="${index}"] button`)?.focus({ preventScroll: true });
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, target } = event;
    const row = rows[cursor];
    if (!row || ctrlKey || metaKey || altKey || (target as Element).closest('[popover]')) return;
    const index = rowAfterKey(rows, cursor, key);
    if (index === undefined) return;
    event.preventDefault();
    if (!row.entry && key === (row.open ? 'ArrowLeft' : 'ArrowRight')) toggled.set(row.path, !row.open);
    else void focusRow(index);
  }

  $effect(() => {
    if (current) untrack(() => void reveal(current));
  });

  // A row is replaced when its file is deleted, restored or downloaded. The focus goes on to the new one.
  $effect(() => {
    if (!focused || cursor >= 0) return;
    const { path } = focused;
    const index = rows.findIndex((row) => row.path === path);
    if (index >= 0 && document.activeElement === document.body) untrack(() => void focusRow(index));
  });
</script>

<div
  bind:this={element}
  {@attach (tree) => on(tree, 'keydown', onkeydown)}
  role="list"
  aria-label="File tree"
  class="min-h-56 grow basis-0 overflow-y-auto overscroll-contain px-2 my-2"
>
  <!-- Rows have one height, so none need be hidden until it is measured, and the focus can move to any. -->
  <Virtualizer
    bind:this={list}
    data={rows}
    getKey={({ key }) => key}
    itemSize={32}
    bufferSize={200}
    keepMounted={cursor >= 0 ? [cursor] : []}
    itemProps={() => ({ style: { visibility: 'visible' } })}
  >
    {#snippet children(row, index)}
      <div
        role="listitem"
        aria-level={row.level}
        aria-posinset={row.position}
        aria-setsize={row.siblings}
        data-row={index}
        class="flex items-center"
        onfocusin={() => (focused = row)}
      >
        <TreeRow
          {workspace}
          {row}
          mark={marks?.byPath.get(row.path)}
          isCurrent={row.key === current}
          {menu}
          {onview}
          ontoggle={() => toggled.set(row.path, !row.open)}
        />
      </div>
    {/snippet}
  </Virtualizer>
</div>

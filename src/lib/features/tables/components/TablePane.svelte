<!-- @component A grid with its toolbar and its status bar. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import type { ViewerProps } from '$lib/ui/preview/viewer-types';
  import type { CellEditor } from './cell-editor.svelte';
  import type { GridState } from './grid-state.svelte';
  import Grid from './Grid.svelte';
  import { shareSelection } from './share-selection.svelte';
  import StatusBar from './StatusBar.svelte';
  import TableToolbar from './TableToolbar.svelte';

  interface Props extends Pick<ViewerProps, 'place' | 'onselect'> {
    grid: GridState;
    label: string;
    editor?: CellEditor;
    /** The part of the file that has been read, from 0 to 1. */
    progress?: number;
  }

  const props: Props = $props();

  const { grid, label, editor, progress } = $derived(props);
  const { outline } = $derived(grid);
  shareSelection(
    untrack(() => grid),
    untrack(() => props),
  );
</script>

<div class="flex h-full min-h-0 flex-col" data-reports-selection>
  {#if !outline}
    <div class="grid grow place-items-center"><Spinner label="Reading {label}" /></div>
  {:else if outline.columns.length === 0 || outline.firstRow + outline.totalRows === 0}
    {#if grid.complete}<EmptyState title="This table is empty" />{/if}
  {:else}
    <TableToolbar {grid} {outline} {editor} />
    {#each grid.complete?.notes ?? [] as note (note)}
      <p class="border-b bg-warning-soft px-3 py-1.5 text-xs">{note}</p>
    {/each}
    {#if outline.titles.length > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
      <div
        class="max-h-24 shrink-0 overflow-y-auto border-b px-3 py-2 wrap-anywhere -outline-offset-2"
        tabindex={outline.titles.length > 2 ? 0 : undefined}
      >
        {#each outline.titles as title, index (index)}
          {const isMatch = $derived(grid.isMatch?.({ text: title }))}
          {const isFound = $derived(isMatch && grid.foundTitle === index)}
          <p
            class={['w-fit', index === 0 ? 'font-medium' : 'text-xs text-muted', isMatch && 'table-match']}
            aria-current={isFound || undefined}
            {@attach (line) => void (isFound && line.scrollIntoView({ block: 'nearest' }))}
          >
            {title}
          </p>
        {/each}
      </div>
    {/if}
    <Grid {grid} {outline} {label} {editor} />
    <StatusBar {grid} {outline} {editor} {progress} />
  {/if}
</div>

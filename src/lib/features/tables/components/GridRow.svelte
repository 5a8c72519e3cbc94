<script lang="ts">
  import { contains } from '../grid/selection';
  import CellText from './CellText.svelte';
  import type { GridState } from './grid-state.svelte';

  interface Props {
    grid: GridState;
    position: number;
    columns: number[];
    /** The grid's id, with which each cell's starts. */
    id: string;
  }

  const { grid, position, columns, id }: Props = $props();

  const { viewport, range, active } = $derived(grid);
  const block = $derived(grid.shown?.block);
  /** It is missing for a moment after a long jump. */
  const data = $derived(block?.rows[position - block.top]);
</script>

<div role="row" aria-rowindex={position + 2} style:top="{viewport.rowTop(position)}px">
  <div role="rowheader" aria-colindex="1" class={{ marked: range && contains(range, position, range.left) }}>
    {data && data.row + 1}
  </div>
  {#each columns as column (column)}
    {const cell = $derived(data?.cells[column - (block?.left ?? 0)])}
    <div
      role="gridcell"
      id="{id}-{position}-{column}"
      aria-colindex={column + 2}
      aria-selected={contains(range, position, column)}
      class={{
        numeric: cell?.numeric,
        active: active?.row === position && active.column === column,
        match: cell && grid.isMatch?.(cell),
      }}
      style:width="{viewport.columnWidth(column)}px"
    >
      <CellText text={cell?.text} runs={cell?.runs} />
    </div>
  {/each}
</div>

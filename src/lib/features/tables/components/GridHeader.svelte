<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import Funnel from '@lucide/svelte/icons/funnel';
  import { contains } from '../grid/selection';
  import type { Outline } from '../table-service';
  import { HEADER } from '../view/position';
  import CellText from './CellText.svelte';
  import { drag } from './grid-pointer';
  import type { GridState } from './grid-state.svelte';

  interface Props {
    grid: GridState;
    outline: Outline;
    columns: number[];
    id: string;
    onsort: () => void;
  }

  const { grid, outline, columns, id, onsort }: Props = $props();

  const ICONS = { ascending: ArrowUp, descending: ArrowDown, none: ChevronsUpDown };
  const { viewport, range, active } = $derived(grid);
  const { sort, filters } = $derived(outline.settings);

  function resize(press: PointerEvent, column: number): void {
    const width = viewport.columnWidth(column);
    drag(press, ({ clientX }) => viewport.resize(column, width + clientX - press.clientX));
  }
</script>

<div role="row" aria-rowindex="1" class="header">
  <div role="columnheader" aria-colindex="1" class="corner"><span class="sr-only">Row</span></div>
  {#each columns as column (column)}
    {const name = $derived(outline.columns[column]?.name)}
    {const direction = $derived(sort?.column === column ? sort.direction : undefined)}
    {const Icon = $derived(ICONS[direction ?? 'none'])}
    <div
      role="columnheader"
      id="{id}-{HEADER}-{column}"
      aria-label={name}
      aria-colindex={column + 2}
      aria-sort={direction}
      aria-selected={contains(range, HEADER, column)}
      class={{
        numeric: outline.columns[column]?.numeric,
        match: outline.headerRow >= 0 && name && grid.isMatch?.({ text: name }),
        marked: range && contains(range, range.top, column),
        active: active?.row === HEADER && active.column === column,
      }}
      style:width="{viewport.columnWidth(column)}px"
    >
      <span class="truncate" title={name}><CellText text={name} runs={outline.columns[column]?.runs} /></span>
      {#if filters[column]}<Funnel size={12} class="text-accent" />{/if}
      <button
        type="button"
        tabindex="-1"
        aria-label="Sort by {name}"
        title="Sort"
        data-control
        onclick={() => {
          grid.cycleSort(column);
          onsort();
        }}
      >
        <Icon size={14} />
      </button>
      <span
        class="resizer"
        aria-hidden="true"
        data-control
        onpointerdown={(event) => resize(event, column)}
        ondblclick={() => viewport.resize(column)}
      ></span>
    </div>
  {/each}
</div>

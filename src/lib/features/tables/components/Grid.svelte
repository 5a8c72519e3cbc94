<!-- @component The cells that are on screen. The grid keeps the focus, and names its active cell to screen readers. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { contains } from '../grid/selection';
  import type { Outline } from '../table-service';
  import { foldText } from '../values/text';
  import { HEADER } from '../view/position';
  import type { CellEditor } from './cell-editor.svelte';
  import CellField from './CellField.svelte';
  import { handleKey } from './grid-keys';
  import { dragSelection, selectAt } from './grid-pointer';
  import type { GridState } from './grid-state.svelte';
  import GridHeader from './GridHeader.svelte';
  import GridRow from './GridRow.svelte';
  import SelectionHandle from './SelectionHandle.svelte';
  import './grid.css';

  interface Props {
    grid: GridState;
    outline: Outline;
    label: string;
    editor?: CellEditor;
  }

  const { grid, outline, label, editor }: Props = $props();

  /** Rows are fetched in steps, with this many beyond those that are drawn. */
  const FETCH_STEP = 32;
  const id = $props.id();
  let element = $state<HTMLElement>();
  let isTouch = $state(false);

  const { viewport, active } = $derived(grid);
  const { top, left, bottom, right } = $derived(viewport.drawn);
  const span = (first: number, last: number): number[] =>
    Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const [positions, columns] = $derived([span(top, bottom), span(left, right)]);
  const query = $derived(foldText(grid.query));
  const isActiveDrawn = $derived(
    active && contains(viewport.drawn, active.row === HEADER ? top : active.row, active.column),
  );

  const step = $derived(Math.floor(top / FETCH_STEP));
  $effect(() => {
    const last = (step + 2) * FETCH_STEP + Math.ceil(viewport.height / viewport.rowHeight) + FETCH_STEP;
    void grid.client.request({
      top: Math.max(0, step - 1) * FETCH_STEP,
      bottom: last,
      left: Math.max(0, left - 3),
      right: right + 3,
    });
  });

  const isOnControl = (event: Event): boolean =>
    event.target instanceof Element && !!event.target.closest('[data-control]');
  const focus = (): void => element?.focus({ preventScroll: true });

  function onpointerdown(event: PointerEvent): void {
    isTouch = event.pointerType === 'touch';
    // A finger that moves scrolls, so it selects only once it has tapped.
    if (isTouch || event.button !== 0 || isOnControl(event)) return;
    const reach = selectAt(event, grid);
    if (reach) dragSelection(event, grid, reach);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!handleKey(event, grid, editor)) return;
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<div
  class="table-scroller"
  style:--row="{viewport.rowHeight}px"
  style:--gutter="{viewport.gutter}px"
  style:--indent="{viewport.columnLeft(left) - viewport.gutter}px"
  bind:clientWidth={viewport.width}
  bind:clientHeight={viewport.height}
  {@attach (scroller) => untrack(() => viewport.attach(scroller, () => !!grid.complete))}
>
  <div
    bind:this={element}
    role="grid"
    tabindex="0"
    aria-label={label}
    aria-rowcount={grid.complete ? outline.rowCount + 1 : -1}
    aria-colcount={outline.columns.length + 1}
    aria-multiselectable="true"
    aria-readonly={!editor?.canEdit({ row: 0, column: 0 })}
    aria-busy={grid.busy || !grid.complete}
    aria-activedescendant={active && isActiveDrawn ? `${id}-${active.row}-${active.column}` : undefined}
    data-repeats
    style:width="{viewport.columnLeft(outline.columns.length)}px"
    style:height="{viewport.scale.scrollHeight}px"
    {onpointerdown}
    {onkeydown}
    onclick={(event) => isTouch && !isOnControl(event) && selectAt(event, grid)}
    ondblclick={(event) =>
      active && !isOnControl(event) && viewport.pointOf(event).x > viewport.gutter && editor?.start(active)}
  >
    <GridHeader {grid} {outline} {columns} {id} onsort={focus} />
    {#each positions as position (position)}
      <GridRow {grid} {position} {columns} {query} {id} />
    {/each}
  </div>
  {#if outline.rowCount === 0 && outline.totalRows > 0}
    <p class="absolute top-16 px-4 text-muted" style:left="{viewport.left}px">No rows match the filters.</p>
  {/if}
  {#if editor?.open}
    <CellField {grid} {editor} position={editor.open.position} onclose={focus} />
  {:else if isTouch}
    <SelectionHandle {grid} />
  {/if}
</div>

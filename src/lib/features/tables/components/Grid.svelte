<!-- @component The cells that are on screen. The grid keeps the focus, and names its active cell to screen readers. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { contains } from '../grid/selection';
  import type { Outline } from '../table-service';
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
  let press: PointerEvent | undefined;
  /** The last press began a click in the grid. The second half of a double click on a closed dialog does not. */
  let isOwnPress = false;

  const { viewport, active } = $derived(grid);
  const { top, left, bottom, right } = $derived(viewport.drawn);
  const span = (first: number, last: number): number[] =>
    Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const [positions, columns] = $derived([span(top, bottom), span(left, right)]);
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
    [press, isOwnPress] = [event, false];
  }

  /** The app holds back this event, but not the pointer's, where a double click began on a button. */
  function onmousedown(event: MouseEvent): void {
    isOwnPress = true;
    // A finger that moves scrolls, so it selects only once it has tapped.
    if (!press || isTouch || event.button !== 0 || isOnControl(event)) return;
    const reach = selectAt(event, grid);
    if (reach) dragSelection(press, grid, reach);
  }

  function ondblclick(event: MouseEvent): void {
    if (active && isOwnPress && !isOnControl(event) && viewport.pointOf(event).x > viewport.gutter)
      editor?.start(active);
  }

  /** Browsers send a paste outside a field to the body, or to wherever text was last selected. */
  function onpaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain');
    if (!editor || !text || document.activeElement !== element) return;
    event.preventDefault();
    void attempt(() => editor.paste(text));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!handleKey(event, grid, editor)) return;
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<svelte:document {onpaste} />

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
    {onmousedown}
    {onkeydown}
    onclick={(event) => isTouch && !isOnControl(event) && selectAt(event, grid)}
    {ondblclick}
  >
    <GridHeader {grid} {outline} {columns} {id} onsort={focus} />
    {#each positions as position (position)}
      <GridRow {grid} {position} {columns} {id} />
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

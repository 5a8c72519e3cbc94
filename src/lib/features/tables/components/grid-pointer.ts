import { on } from 'svelte/events';
import { ALL, clamp, wholeColumns, wholeRows, within, type Selection } from '../grid/selection';
import type { Position } from '../view/position';
import type { GridState } from './grid-state.svelte';

/** Gives the selection that reaches from where a press began to a cell. */
type Reach = (to: Position) => Selection;

/** A press on the header selects columns, and one on a row number selects rows. Shift extends the selection. */
export function selectAt(event: MouseEvent, grid: GridState): Reach | undefined {
  const { viewport } = grid;
  const point = viewport.pointOf(event);
  const pressed = viewport.positionAt(point);
  const [onHeader, onNumber] = [point.y < viewport.rowHeight, point.x < viewport.gutter];
  const isPastLastColumn = viewport.left + point.x > viewport.columnLeft(grid.size.columns);
  if (isPastLastColumn || (!onHeader && pressed.row >= grid.size.rows)) {
    grid.selection = undefined;
    return undefined;
  }
  const from = (event.shiftKey && grid.active) || pressed;
  const reach: Reach = (to) => {
    if (onHeader) return onNumber ? ALL : wholeColumns(from.column, to.column);
    return onNumber ? wholeRows(from.row, to.row) : { anchor: from, focus: to };
  };
  grid.selection = reach(pressed);
  return reach;
}

/** Follows a pointer until it is released, and gives each of its moves. */
export function drag(press: PointerEvent, onmove: (event: PointerEvent) => void, onend?: () => void): void {
  const end = (): void => {
    stops.forEach((stop) => stop());
    onend?.();
  };
  const stops = [
    on(window, 'pointermove', (event) => event.pointerId === press.pointerId && onmove(event)),
    on(window, 'pointerup', end),
    on(window, 'pointercancel', end),
  ];
}

/** Extends the selection to the pointer, and scrolls while that is past an edge. */
export function dragSelection(press: PointerEvent, grid: GridState, reach: Reach): void {
  const { viewport } = grid;
  const start = viewport.pointOf(press);
  // A drag along the header or the row numbers is not past an edge.
  const [minX, minY] = [Math.min(start.x, viewport.gutter), Math.min(start.y, viewport.rowHeight)];
  let frame = 0;

  function follow(point: { x: number; y: number }): void {
    const inside = {
      x: clamp(point.x, minX, viewport.width - 1),
      y: clamp(point.y, minY, viewport.height - 1),
    };
    const [dx, dy] = [point.x - inside.x, start.y < viewport.rowHeight ? 0 : point.y - inside.y];
    cancelAnimationFrame(frame);
    if (dx || dy) {
      viewport.scrollTo({ left: viewport.left + dx / 2, top: viewport.top + dy / 2 });
      frame = requestAnimationFrame(() => follow(point));
    }
    const selection = reach(within(viewport.positionAt(inside), grid.size));
    if (JSON.stringify(selection) !== JSON.stringify(grid.selection)) grid.selection = selection;
  }

  drag(
    press,
    (event) => follow(viewport.pointOf(event)),
    () => cancelAnimationFrame(frame),
  );
}

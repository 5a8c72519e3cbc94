import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import { HEADER, type Position } from '../view/position';

/**
 * The cells between two corners. The anchor is the active cell, and the focus is the corner that Shift moves.
 * A focus at Infinity stands for whole columns or whole rows, however many cells they have.
 */
export interface Selection {
  anchor: Position;
  focus: Position;
}

/** The number of rows on show, without the header, and of columns. */
export interface GridSize {
  rows: number;
  columns: number;
}

export const ALL: Selection = {
  anchor: { row: HEADER, column: 0 },
  focus: { row: Infinity, column: Infinity },
};

export function oneCell(position: Position): Selection {
  return { anchor: position, focus: position };
}

export function wholeColumns(from: number, to = from): Selection {
  return { anchor: { row: HEADER, column: from }, focus: { row: Infinity, column: to } };
}

export function wholeRows(from: number, to = from): Selection {
  return { anchor: { row: from, column: 0 }, focus: { row: to, column: Infinity } };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function within({ row, column }: Position, { rows, columns }: GridSize): Position {
  return { row: clamp(row, HEADER, rows - 1), column: clamp(column, 0, columns - 1) };
}

export function rangeOf({ anchor, focus }: Selection, size: GridSize): CellRange {
  const [a, b] = [within(anchor, size), within(focus, size)];
  return {
    top: Math.min(a.row, b.row),
    left: Math.min(a.column, b.column),
    bottom: Math.max(a.row, b.row),
    right: Math.max(a.column, b.column),
  };
}

export function contains(range: CellRange | undefined, row: number, column: number): boolean {
  return !!range && row >= range.top && row <= range.bottom && column >= range.left && column <= range.right;
}

export interface Key {
  key: string;
  shift: boolean;
  /** Ctrl, or ⌘ on a Mac. */
  modifier: boolean;
}

/** How many rows and columns a key moves by. */
function stepOf({ key, modifier }: Key, pageRows: number): [rows: number, columns: number] | undefined {
  const step = modifier ? Infinity : 1;
  const steps: Partial<Record<string, [number, number]>> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [modifier ? -Infinity : 0, -Infinity],
    End: [modifier ? Infinity : 0, Infinity],
  };
  return steps[key];
}

/** The selection after a key that moves or extends it, as in a spreadsheet. Undefined for any other key. */
export function afterKey(
  selection: Selection,
  key: Key,
  size: GridSize,
  pageRows: number,
): Selection | undefined {
  const [anchor, focus] = [within(selection.anchor, size), within(selection.focus, size)];
  if (key.modifier && key.key.toLowerCase() === 'a') return ALL;
  if (key.key === ' ') {
    if (key.modifier || anchor.row === HEADER) return wholeColumns(anchor.column, focus.column);
    return key.shift ? wholeRows(anchor.row, focus.row) : oneCell(anchor);
  }
  const step = stepOf(key, pageRows);
  if (!step) return undefined;
  const [rows, columns] = step;
  const from = key.shift ? focus : anchor;
  // A long jump upwards stops at the first row of data.
  const top = rows < -1 ? Math.min(from.row, 0) : HEADER;
  const to = within({ row: Math.max(top, from.row + rows), column: from.column + columns }, size);
  if (!key.shift) return oneCell(to);
  return {
    anchor,
    focus: { row: rows ? to.row : selection.focus.row, column: columns ? to.column : selection.focus.column },
  };
}

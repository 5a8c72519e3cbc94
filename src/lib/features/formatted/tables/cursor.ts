/** Keeps the cursor in the text of a cell, and moves it between cells. */
import {
  EditorSelection,
  EditorState,
  type SelectionRange,
  type StateCommand,
  type Transaction,
} from '@codemirror/state';
import type { Command } from '@codemirror/view';
import { addRow, fillRow, leaveTable } from './commands';
import { clamp, placeOf, type Cell, type Place, type Row, type Table } from './model';

/** At the edge of a cell, the cursor sides with that cell's text. */
function cursorIn(cell: Cell, position: number, goalColumn?: number): SelectionRange {
  const at = clamp(position, cell);
  return EditorSelection.cursor(at, at === cell.to ? -1 : 1, undefined, goalColumn);
}

/** Where an arrow key leads from the edge of a cell. */
function stepOut(state: EditorState, { table, row, cell, column }: Place, step: 1 | -1): SelectionRange {
  const nextRow = table.beside(row, step);
  const next =
    row.cells.slice(0, table.columns)[column + step] ??
    (nextRow && (step > 0 ? nextRow.cells[0] : table.lastCell(nextRow)));
  if (next) return cursorIn(next, -step * Infinity);
  const outside = step > 0 ? table.to + 1 : row.line.from - 1;
  return outside < 0 || outside > state.doc.length
    ? cursorIn(cell, outside)
    : EditorSelection.cursor(outside);
}

function snap(transaction: Transaction, range: SelectionRange): SelectionRange {
  const { startState: state } = transaction;
  const { head, assoc, goalColumn } = range;
  const place = range.empty && placeOf(state, head);
  if (!place) return range;
  const { table, row } = place;
  const was = state.selection.main.head;
  const wasInRow = was >= row.line.from && was <= row.line.to;
  if (row.line.number === table.ruler) {
    const next = table.beside(row, head > was ? 1 : -1) ?? table.row(table.header);
    return wasInRow ? range : cursorIn(next.cells[0], 0);
  }
  const isPointer = transaction.isUserEvent('select.pointer');
  if (!isPointer && wasInRow && transaction.isUserEvent('select') && state.selection.main.empty) {
    const [cell, column] = table.cellAt(row, was);
    if (was >= cell.to && head > was) return stepOut(state, { ...place, cell, column }, 1);
    if (was <= cell.from && head < was) return stepOut(state, { ...place, cell, column }, -1);
  }
  // A click at the start of a cell lands before its hidden pipe.
  const [cell] = table.cellAt(row, head + Number(isPointer && assoc > 0));
  return head > cell.from && head < cell.to ? range : cursorIn(cell, head, goalColumn);
}

export const keepCursorInCells = EditorState.transactionFilter.of((transaction) => {
  const { selection, docChanged } = transaction;
  if (!selection || docChanged) return transaction;
  const ranges = selection.ranges.map((range) => snap(transaction, range));
  if (ranges.every((range, index) => range === selection.ranges[index])) return transaction;
  return [transaction, { selection: EditorSelection.create(ranges, selection.mainIndex) }];
});

type Target = Parameters<StateCommand>[0];

/** A move within a table is no choice of text, so it does not become a reference for the next message. */
function select({ state, dispatch }: Target, selection: SelectionRange): true {
  dispatch(
    state.update({ selection: EditorSelection.create([selection]), scrollIntoView: true, filter: false }),
  );
  return true;
}

function enterCell(target: Target, row: Row, column: number): boolean {
  const cell = row.cells[column];
  return cell ? select(target, cursorIn(cell, cell.to)) : fillRow(target, row, column);
}

/** Tab goes to the end of the next cell, and adds a row after the last. */
export function moveByCell(step: 1 | -1): StateCommand {
  return (target) => {
    const place = placeOf(target.state);
    if (!place) return false;
    const { table, row, column } = place;
    if (column + step >= 0 && column + step < table.columns) return enterCell(target, row, column + step);
    const next = table.beside(row, step);
    if (next) return enterCell(target, next, step > 0 ? 0 : table.columns - 1);
    return step < 0 || addRow('below', 0)(target);
  };
}

/** Enter goes down a row, and adds one after the last. In an empty last row it leaves the table. */
export const moveDownOrAdd: StateCommand = (target) => {
  const place = placeOf(target.state);
  if (!place) return false;
  const { table, row, cell, column } = place;
  const next = table.beside(row, 1);
  if (next) return enterCell(target, next, column);
  // The cursor is on the ruler, or past the last pipe, only while a table is being typed by hand.
  if (row.line.number === table.ruler || target.state.selection.main.head > cell.outer.to)
    return addRow('below', 0)(target);
  const isEmpty = row.line.number > table.ruler && row.cells.every(({ from, to }) => from === to);
  return (isEmpty ? leaveTable('below', row) : addRow('below', column))(target);
};

/** Home and End keep to the cell. */
export function moveToEdge(edge: 'from' | 'to', extend = false): StateCommand {
  return (target) => {
    const { state, dispatch } = target;
    const place = placeOf(state);
    if (!place || place.row.line.number === place.table.ruler) return false;
    const head = place.cell[edge];
    if (!extend) return select(target, cursorIn(place.cell, head));
    dispatch(state.update({ selection: { anchor: state.selection.main.anchor, head }, userEvent: 'select' }));
    return true;
  };
}

function cellInColumn(table: Table, row: Row, column: number): Cell {
  return row.cells[column] ?? table.lastCell(row);
}

/** The arrows go through the lines of a wrapped cell, and then along its column. */
export function moveByLine(step: 1 | -1): Command {
  return (view) => {
    const { state } = view;
    const { head, assoc, empty } = state.selection.main;
    const place = empty && placeOf(state);
    const here = place && view.coordsAtPos(head, assoc || 1);
    if (!place || !here) return false;
    const { table, row, cell, column } = place;
    const lineHeight = here.bottom - here.top;
    const middleAt = (position: number, side: 1 | -1): number | undefined => {
      const rect = view.coordsAtPos(position, side);
      return rect ? (rect.top + rect.bottom) / 2 : undefined;
    };
    const goTo = (to: Cell, y: number | undefined): true => {
      const found = y === undefined ? null : view.posAtCoords({ x: here.left, y });
      return select(view, cursorIn(to, found ?? to.to));
    };
    const y = (here.top + here.bottom) / 2;
    const edge = (step > 0 ? middleAt(cell.to, -1) : middleAt(cell.from, 1)) ?? y;
    if ((edge - y) * step > lineHeight / 2) return goTo(cell, y + step * lineHeight * 1.3);

    const nextRow = table.beside(row, step);
    if (!nextRow) {
      const number = step > 0 ? table.last + 1 : table.header - 1;
      if (number < 1 || number > state.doc.lines) return true;
      return select(view, EditorSelection.cursor(state.doc.line(number).from));
    }
    const next = cellInColumn(table, nextRow, column);
    return goTo(next, step > 0 ? middleAt(next.from, 1) : middleAt(next.to, -1));
  };
}

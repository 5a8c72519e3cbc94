/** Where the rows and cells of a table lie in the document. A row is read only when it is asked for. */
import { syntaxTree } from '@codemirror/language';
import type { EditorState, Line } from '@codemirror/state';
import type { Tree } from '@lezer/common';
import type { Table as ParsedTable } from '$lib/markdown/nodes';
import { alignmentsOf, cellSpans } from '$lib/markdown/tables';
import type { Span } from '../syntax/sections';
import { MARGIN } from './syntax';

export type Alignment = ParsedTable['align'][number];

/** Its own span is its text. */
export interface Cell extends Span {
  /** All that lies between its pipes. */
  outer: Span;
  /** The same without one space beside each pipe. This is what the user may change. */
  inner: Span;
}

export interface Row extends Span {
  line: Line;
  /** A row has at least one cell, and may have fewer or more than the table has columns. */
  cells: [Cell, ...Cell[]];
  hasFirstPipe: boolean;
  hasLastPipe: boolean;
}

/** Rows are known by the numbers of their lines. */
export class Table {
  readonly header: number;
  readonly ruler: number;
  readonly last: number;
  readonly align: Alignment[];

  constructor(
    private readonly state: EditorState,
    readonly from: number,
    readonly to: number,
  ) {
    this.header = state.doc.lineAt(from).number;
    this.ruler = this.header + 1;
    this.last = state.doc.lineAt(to).number;
    const ruler = this.last < this.ruler ? '' : state.doc.line(this.ruler).text;
    this.align = alignmentsOf(ruler.replace(MARGIN, '').trimEnd()) ?? [];
  }

  get columns(): number {
    return this.align.length;
  }

  /** What a new line of the table begins with. */
  get margin(): string {
    const { line, from } = this.row(this.ruler);
    return line.text.slice(0, from - line.from);
  }

  row(number: number): Row {
    const line = this.state.doc.line(number);
    const from = number === this.header ? this.from : line.to - line.text.replace(MARGIN, '').length;
    return readRow(line, from, this.columns);
  }

  rowAt(position: number): Row {
    return this.row(this.state.doc.lineAt(position).number);
  }

  /** The row above or below, past the ruler. */
  beside({ line }: Row, step: 1 | -1): Row | undefined {
    const number = line.number + (line.number + step === this.ruler ? 2 * step : step);
    return number < this.header || number > this.last ? undefined : this.row(number);
  }

  /** The last cell of a row that is shown. */
  lastCell({ cells }: Row): Cell {
    return cells[Math.min(cells.length, this.columns) - 1] ?? cells[0];
  }

  /** The cell that a position is in or nearest to, and its column. */
  cellAt(row: Row, position: number): [Cell, number] {
    const cell =
      row.cells.slice(0, this.columns).find(({ outer }) => position <= outer.to) ?? this.lastCell(row);
    return [cell, row.cells.indexOf(cell)];
  }
}

function readCell(padded: string, start: number): Cell {
  const end = start + padded.length;
  const first = start + Number(padded.startsWith(' '));
  const inner = { from: first, to: Math.max(first, end - Number(padded.endsWith(' '))) };
  const text = padded.trim();
  const from = text ? start + padded.indexOf(text) : first;
  return { from, to: from + text.length, inner, outer: { from: start, to: end } };
}

function readRow(line: Line, from: number, columns: number): Row {
  const written = line.text.slice(from - line.from);
  const text = written.trimEnd();
  const spans = cellSpans(text, columns);
  const last = spans.at(-1);
  const hasLastPipe = !!last && last[1] < text.length;
  // With no pipe after it, the last cell has the spaces at the end of the line.
  if (last && !hasLastPipe) last[1] = written.length;
  const [first = readCell(written.slice(1), from + 1), ...others] = spans.map((span) =>
    readCell(written.slice(...span), from + span[0]),
  );
  return {
    from,
    to: from + text.length,
    line,
    cells: [first, ...others],
    hasFirstPipe: text[0] === '|',
    hasLastPipe,
  };
}

/** The table that the line at this position belongs to. */
export function tableAt(
  state: EditorState,
  position: number,
  tree: Tree = syntaxTree(state),
): Table | undefined {
  const cursor = tree.cursorAt(state.doc.lineAt(position).to, -1);
  while (cursor.name !== 'Table') if (!cursor.parent()) return undefined;
  const table = new Table(state, cursor.from, cursor.to);
  return table.columns ? table : undefined;
}

/** The cell that has the cursor. */
export interface Place {
  table: Table;
  row: Row;
  cell: Cell;
  column: number;
}

export function placeOf(state: EditorState, position = state.selection.main.head): Place | undefined {
  const table = tableAt(state, position);
  if (!table) return undefined;
  const row = table.rowAt(position);
  const [cell, column] = table.cellAt(row, position);
  return { table, row, cell, column };
}

export function clamp(position: number, { from, to }: Span): number {
  return Math.max(from, Math.min(position, to));
}

import type { StateBlock } from 'markdown-it';
import { readFormula } from './math-inline';
import type { Table } from './nodes';
import { indentAt, lineAt } from './state';

/** A short row gains at most this many empty cells, so that a wide header cannot multiply the text. */
const MAX_PADDING = 32;

/** Where a cell lies in its row, between the pipes. */
type CellSpan = [from: number, to: number];

/** Splits a row into cells. With `keepSpans`, a pipe inside code or a formula does not end a cell. */
function split(row: string, keepSpans: boolean): CellSpan[] {
  const cells: CellSpan[] = [];
  let from = row.startsWith('|') ? 1 : 0;
  for (let at = from; at < row.length; at++) {
    const spanEnd = keepSpans && (row[at] === '`' ? row.indexOf('`', at + 1) + 1 : readFormula(row, at)?.end);
    if (spanEnd) at = spanEnd - 1;
    else if (row[at] === '\\') at++;
    else if (row[at] === '|') {
      cells.push([from, at]);
      from = at + 1;
    }
  }
  return from < row.length ? [...cells, [from, row.length]] : cells;
}

/**
 * The cells of a row that has no spaces around it. Models seldom escape the pipes in code and formulas, which shows
 * in a row with too many cells.
 */
export function cellSpans(row: string, columns: number): CellSpan[] {
  const cells = split(row, false);
  return cells.length > columns ? split(row, true) : cells;
}

function cellsOf(line: string, columns: number): string[] {
  const row = line.trim();
  return cellSpans(row, columns).map((span) => row.slice(...span).trim());
}

/** The alignment of each column, if the line is the ruler under a header. */
export function alignmentsOf(line: string): Table['align'] | undefined {
  if (!/^[-:| \t]+$/.test(line)) return undefined;
  const rulers = cellsOf(line, Infinity);
  if (!line.includes('|') || !rulers.length || !rulers.every((ruler) => /^:?-+:?$/.test(ruler)))
    return undefined;
  return rulers.map((ruler) => {
    if (ruler.endsWith(':')) return ruler.startsWith(':') ? 'center' : 'right';
    return ruler.startsWith(':') ? 'left' : null;
  });
}

/** In a cell, TeX's double bar looks like an escaped pipe. Two of them are a norm, and one is as in `P(A|B)`. */
export function cellFormula(tex: string): string {
  return tex.split('|').length === 2 && !tex.includes('KL') ? tex.replace('\\|', '|') : tex;
}

/** The `meta` of a table's token. The first row is the header. */
export type TableSource = { align: Table['align']; rows: string[][] };

export function table(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  // A table that is not indented ends the list item above it.
  const indent = Math.min(0, indentAt(state, start));
  const isInside = (line: number): boolean =>
    line < end && !state.isEmpty(line) && indentAt(state, line) >= indent && indentAt(state, line) < 4;
  const align = isInside(start + 1) && alignmentsOf(lineAt(state, start + 1));
  if (!align) return false;
  const rows = [cellsOf(lineAt(state, start), align.length)];
  if (rows[0]?.length !== align.length) return false;
  if (silent) return true;

  const { parentType } = state;
  const enders = state.md.block.ruler.getRules('blockquote');
  state.parentType = 'table';
  let line = start + 2;
  for (; isInside(line) && !enders.some((rule) => rule(state, line, end, true)); line++) {
    const cells = cellsOf(lineAt(state, line), align.length);
    const length = Math.min(align.length, cells.length + MAX_PADDING);
    rows.push(Array.from({ length }, (_, column) => cells[column] ?? ''));
  }
  state.parentType = parentType;
  state.line = line;
  const token = state.push('table', '', 0);
  token.meta = { align, rows } satisfies TableSource;
  token.map = [start, line];
  return true;
}

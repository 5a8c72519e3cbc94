import Papa from 'papaparse';
import { excerpt } from '$lib/base/text';
import { checkTableSize, namedColumns, isLikeNumber, noteOuterRows, tabulate } from './records';
import { readTable, type Row } from './table';
import { DataError, type DataNode, type Lines, type Note, type ScalarNode } from './tree';

type ColumnKind = 'number' | 'boolean' | 'string';

export const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]\d+)?$/;

/** A column has a type only when all its cells do, so that postcodes and ids do not become a mix of numbers and text. */
function columnKind(cells: string[]): ColumnKind {
  const filled = cells.filter((cell) => cell !== '');
  if (filled.length === 0) return 'string';
  if (filled.every((cell) => NUMBER.test(cell))) return 'number';
  return filled.every((cell) => /^(true|false)$/i.test(cell)) ? 'boolean' : 'string';
}

function readCell(text: string, kind: ColumnKind, line: number): ScalarNode {
  if (kind === 'string') return { kind, text, line };
  if (text === '') return { kind: 'null', text: 'null', line };
  return { kind, text: kind === 'boolean' ? text.toLowerCase() : text, line };
}

/** A cell as the type that it would have in a column of its own. */
export function readLoneCell(text: string, line: number): DataNode {
  return readCell(text, text === '' ? 'number' : columnKind([text]), line);
}

export function read(text: string, note: Note, lines?: Lines): DataNode {
  const table = readTable(text);
  const { titles, header } = table;
  const rows = lines ? rowsOn(lines, table.rows) : table.rows;
  noteOuterRows(titles, rows, note);
  const columns = namedColumns(header, rows, note).map(({ name, index }) => {
    // Rows outside a selection count too, so that a value has the same type however it is selected.
    const kind = columnKind(table.rows.map((row) => row.cells[index] ?? ''));
    if (kind === 'string' && rows.some((row) => isLikeNumber(row.cells[index] ?? ''))) {
      const odd = table.rows.find(({ cells }) => cells[index] && !NUMBER.test(cells[index]));
      note(`"${name}" stayed text, as "${odd?.cells[index]}" on line ${odd?.line} is not a plain number.`);
    }
    return { name, index, kind };
  });
  const items = rows.map(({ cells, line }): DataNode => {
    const entries = columns.map(
      ({ name, index, kind }) => [name, readCell(cells[index] ?? '', kind, line)] as const,
    );
    return { kind: 'map', entries: new Map(entries), line };
  });
  return { kind: 'list', items, line: header.line };
}

/** The table cell for cell, with its titles, for a target that needs no unique names. `header` is that row's index. */
export function readCells(text: string, lines?: Lines): { rows: ScalarNode[][]; header: number } {
  const { titleRows, header, rows } = readTable(text);
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  checkTableSize(rows.length, width);
  const kinds = Array.from({ length: width }, (_, index) =>
    columnKind(rows.map(({ cells }) => cells[index] ?? '')),
  );
  const top = [...titleRows, header].map(({ cells, line }) =>
    cells.map((cell) => readCell(cell, 'string', line)),
  );
  const body = (lines ? rowsOn(lines, rows) : rows).map(({ cells, line }) =>
    cells.map((cell, index) => readCell(cell, kinds[index] ?? 'string', line)),
  );
  return { rows: [...top, ...body], header: titleRows.length };
}

function rowsOn([first, last]: Lines, rows: Row[]): Row[] {
  const touched = rows.filter(
    ({ cells, line }) => line <= last && line + cells.join('').split('\n').length > first,
  );
  if (touched.length === 0) throw new DataError(first, 'The selection holds no row of the table.');
  return touched;
}

export function write(root: DataNode, note: Note): string {
  const { names, rows } = tabulate(root, 'CSV', note);
  const texts = rows.map((row) => row.map((node) => (!node || node.kind === 'null' ? '' : node.text)));
  for (const [index, name] of names.entries()) {
    const cells = texts.map((row) => row[index] ?? '');
    const kind = columnKind(cells);
    if (rows.some((row, at) => row[index]?.kind !== readCell(cells[at] ?? '', kind, 0).kind))
      note(`CSV has no types, so some values of "${name}" would read back as another type.`);
  }
  return writeCells([names, ...texts], note);
}

/**
 * A spreadsheet may take a cell that starts with one of these signs for a formula. The usual guard is an apostrophe in
 * front, but that would change the value for every other program.
 */
function isLikeFormula(cell: string): boolean {
  return /^\s*[=+\-@]./s.test(cell) && !isLikeNumber(cell) && !NUMBER.test(cell);
}

export function writeCells(rows: string[][], note: Note): string {
  const risky = rows.find((row) => row.some(isLikeFormula))?.find(isLikeFormula);
  if (risky)
    note(
      `A spreadsheet may run values such as "${excerpt(risky, 30)}" as formulas. Convert to Excel to keep them text.`,
    );
  // Quoting the other separators keeps them from being taken for this file's.
  const quotes = (cell: string): boolean =>
    /[;\t|]/.test(cell) || isLikeFormula(cell) || (rows[0]?.length === 1 && cell === '');
  return `${Papa.unparse(rows, { newline: '\n', quotes })}\n`;
}

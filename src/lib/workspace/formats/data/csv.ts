import Papa from 'papaparse';
import { excerpt } from '$lib/base/text';
import { readNumber } from './cells/numbers';
import { isLikeFormula } from './cells/text';
import { makeNumbersPlain, NUMBER } from './csv-numbers';
import { checkTableSize, namedColumns, noteOuterRows, tabulate } from './records';
import { holdsValues, readTable, type Row } from './table';
import { DataError, type DataNode, type Lines, type Note, type ScalarNode } from './tree';

type ColumnKind = 'number' | 'boolean' | 'string';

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

/** The type of a column. The user is told if it has numbers but stays text. */
function kindOf(rows: Row[], index: number, name: string, note: Note): ColumnKind {
  const kind = columnKind(rows.map(({ cells }) => cells[index] ?? ''));
  if (kind === 'string' && rows.some(({ cells }) => readNumber(cells[index] ?? ''))) {
    const odd = rows.find(({ cells }) => cells[index] && !NUMBER.test(cells[index]));
    const text = excerpt(odd?.cells[index] ?? '', 30);
    note(`"${name}" stayed text, as "${text}" on line ${odd?.line} is not a plain number.`);
  }
  return kind;
}

export function read(text: string, note: Note, lines?: Lines): DataNode {
  const table = readTable(text);
  const { header } = table;
  const rows = lines ? rowsOn(lines, table.rows) : table.rows;
  noteOuterRows({ ...table, rows }, note);
  // Rows outside a selection count too, so that a value has the same type however it is selected.
  const named = namedColumns({ ...table, rows }, note);
  const doubtful = makeNumbersPlain(table.rows, table.names, table.separator, note);
  const columns = named.map(({ name, index }) => ({
    name,
    index,
    kind: doubtful.has(index) ? 'string' : kindOf(table.rows, index, name, note),
  }));
  const items = rows.map(({ cells, line }): DataNode => {
    const entries = columns.map(
      ({ name, index, kind }) => [name, readCell(cells[index] ?? '', kind, line)] as const,
    );
    return { kind: 'map', entries: new Map(entries), line };
  });
  return { kind: 'list', items, line: header.line };
}

/** The table cell for cell, with its titles, for a target that needs no unique names. `header` is that row's index, or -1. */
export function readCells(text: string, note: Note, lines?: Lines): { rows: ScalarNode[][]; header: number } {
  const table = readTable(text);
  const { titleRows, header } = table;
  const hasHeader = !holdsValues(header, table.rows[0]);
  const rows = hasHeader ? table.rows : [header, ...table.rows];
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  checkTableSize(rows.length, width);
  const names = Array.from(
    { length: width },
    (_, index) => (hasHeader && table.names[index]?.trim()) || `column ${index + 1}`,
  );
  const doubtful = makeNumbersPlain(rows, names, table.separator, note);
  const kinds = names.map((name, index) =>
    doubtful.has(index) ? 'string' : kindOf(rows, index, name, note),
  );
  const top = (hasHeader ? [...titleRows, header] : titleRows).map(({ cells, line }) =>
    cells.map((cell) => readCell(cell, 'string', line)),
  );
  const body = (lines ? rowsOn(lines, rows) : rows).map(({ cells, line }) =>
    cells.map((cell, index) => readCell(cell, kinds[index] ?? 'string', line)),
  );
  return { rows: [...top, ...body], header: hasHeader ? titleRows.length : -1 };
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

/** Text that is like a formula gets no apostrophe in front, since that would change it for every other program. */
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

import Papa from 'papaparse';
import { readTable, usedWidth, type Row } from './table';
import { DataError, type DataNode, type Lines, type Note } from './tree';

type ColumnKind = 'number' | 'boolean' | 'string';

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]\d+)?$/;
const LIKE_A_NUMBER = /^[-+\p{Sc}\s]*\p{Nd}[\p{Nd}\s.,．]*[%\p{Sc}]?$/u;

/** A column has a type only when all its cells do, so that postcodes and ids do not become a mix of numbers and text. */
function columnKind(cells: string[]): ColumnKind {
  const filled = cells.filter((cell) => cell !== '');
  if (filled.length === 0) return 'string';
  if (filled.every((cell) => NUMBER.test(cell))) return 'number';
  return filled.every((cell) => /^(true|false)$/i.test(cell)) ? 'boolean' : 'string';
}

function readCell(text: string, kind: ColumnKind, line: number): DataNode {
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
  if (titles.length > 0) note(`The title above the header was left out: "${titles.join(' ')}".`);
  const named = namedColumns(header, rows, note);
  const wide = rows.find((row) => usedWidth(row.cells) > header.cells.length);
  if (wide)
    throw new DataError(
      wide.line,
      `This row has ${usedWidth(wide.cells)} cells, but the header names ${usedWidth(header.cells)}.`,
    );

  const columns = named.map(({ name, index }) => {
    // Rows outside a selection count too, so that a value has the same type however it is selected.
    const kind = columnKind(table.rows.map((row) => row.cells[index] ?? ''));
    if (kind === 'string' && rows.some((row) => LIKE_A_NUMBER.test(row.cells[index] ?? ''))) {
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

function rowsOn([first, last]: Lines, rows: Row[]): Row[] {
  const touched = rows.filter(
    ({ cells, line }) => line <= last && line + cells.join('').split('\n').length > first,
  );
  if (touched.length === 0) throw new DataError(first, 'The selection holds no row of the table.');
  return touched;
}

/** A column without a name is called by its number, or left out if it is empty too. */
function namedColumns(header: Row, rows: Row[], note: Note): { name: string; index: number }[] {
  const columns = header.cells.flatMap((cell, index) => {
    if (cell.trim()) return { name: cell.trim(), index };
    if (!rows.some(({ cells }) => cells[index]?.trim())) return [];
    const name = `column ${index + 1}`;
    note(`A column has no name in the header, and was called "${name}".`);
    return { name, index };
  });
  const names = columns.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined)
    throw new DataError(header.line, `Two columns are named "${repeated}". Rename one.`);
  return columns;
}

export function write(root: DataNode, note: Note): string {
  const records = recordsOf(root, note).map((record) => {
    if (record.kind !== 'map')
      throw new DataError(record.line, 'CSV needs a list of records with named fields.');
    return record.entries;
  });
  const names = [...new Set(records.flatMap((record) => [...record.keys()]))];
  if (names.length === 0) throw new DataError(root.line, 'There are no fields to make columns from.');
  const rows = records.map((record) => names.map((name) => writeCell(name, record.get(name))));

  for (const [index, name] of names.entries()) {
    const cells = rows.map((row) => row[index] ?? '');
    const kind = columnKind(cells);
    if (records.some((record, row) => record.get(name)?.kind !== readCell(cells[row] ?? '', kind, 0).kind))
      note(`CSV has no types, so some values of "${name}" would read back as another type.`);
    if (cells.some((cell) => /^[=+\-@\t\r]/.test(cell) && !NUMBER.test(cell)))
      note(`A spreadsheet may run some values of "${name}" as formulas.`);
  }
  // Quoting the other separators keeps them from being taken for this file's.
  const quotes = (cell: string): boolean => /[;\t|]/.test(cell) || (names.length === 1 && cell === '');
  return `${Papa.unparse([names, ...rows], { newline: '\n', quotes })}\n`;
}

function recordsOf(root: DataNode, note: Note): DataNode[] {
  if (root.kind === 'list') return root.items;
  const [only, second] = root.kind === 'map' ? root.entries : [];
  if (only?.[1].kind === 'list' && !second) {
    note(`The rows are the list "${only[0]}", whose name CSV cannot keep.`);
    return only[1].items;
  }
  note('The record became a table of one row.');
  return [root];
}

function writeCell(name: string, node: DataNode | undefined): string {
  if (!node || node.kind === 'null') return '';
  if ('text' in node) return node.text;
  throw new DataError(node.line, `"${name}" holds nested data, which does not fit in a CSV cell.`);
}

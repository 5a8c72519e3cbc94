import Papa from 'papaparse';
import { readTable, usedWidth } from '../table';
import { DataError, type DataNode, type Note } from './tree';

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

export function read(text: string, note: Note): DataNode {
  const { titles, header, rows } = readTable(text);
  if (titles.length > 0) note(`The title above the header was left out: "${titles.join(' ')}".`);
  const names = header.cells.slice(0, usedWidth(header.cells)).map((name) => name.trim());
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined)
    throw new DataError(header.line, `Two columns are named "${repeated}". Rename one.`);
  const wide = rows.find((row) => usedWidth(row.cells) > names.length);
  if (wide)
    throw new DataError(
      wide.line,
      `This row has ${usedWidth(wide.cells)} cells, but the header names ${names.length}.`,
    );

  const columns = names.map((name, index) => {
    const kind = columnKind(rows.map((row) => row.cells[index] ?? ''));
    if (kind === 'string' && rows.some((row) => LIKE_A_NUMBER.test(row.cells[index] ?? ''))) {
      const odd = rows.find(({ cells }) => cells[index] && !NUMBER.test(cells[index]));
      note(`"${name}" stayed text, as "${odd?.cells[index]}" on line ${odd?.line} is not a plain number.`);
    }
    return { name, kind };
  });
  const items = rows.map(({ cells, line }): DataNode => {
    const entries = columns.map(
      ({ name, kind }, index) => [name, readCell(cells[index] ?? '', kind, line)] as const,
    );
    return { kind: 'map', entries: new Map(entries), line };
  });
  return { kind: 'list', items, line: header.line };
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

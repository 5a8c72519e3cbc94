/* Between a list of records and a table with a header, which is how CSV and workbooks hold one. */

import { isTotalLabel, MAX_FOOTER_ROWS } from './cells/text';
import { holdsValues, usedWidth, type Table } from './table';
import { DataError, type DataNode, type Note, type ScalarNode } from './tree';

/** Records that each have fields of their own would make a table that is vast and nearly empty. */
const MAX_TABLE_CELLS = 20_000_000;

export interface Tabulated {
  names: string[];
  /** A cell is undefined where its record lacks the field. */
  rows: (ScalarNode | undefined)[][];
}

/** `format` names the target in messages. */
export function tabulate(root: DataNode, format: string, note: Note): Tabulated {
  const records = recordsOf(root, format, note).map((record) => {
    if (record.kind !== 'map')
      throw new DataError(record.line, `${format} needs a list of records with named fields.`);
    return record.entries;
  });
  const names = [...new Set(records.flatMap((record) => [...record.keys()]))];
  if (names.length === 0) throw new DataError(root.line, 'There are no fields to make columns from.');
  checkTableSize(records.length, names.length);
  const rows = records.map((record) =>
    names.map((name) => {
      const node = record.get(name);
      if (!node || 'text' in node) return node;
      throw new DataError(node.line, `"${name}" holds nested data, which does not fit in a cell.`);
    }),
  );
  return { names, rows };
}

export function checkTableSize(rows: number, columns: number): void {
  if (rows * columns > MAX_TABLE_CELLS)
    throw new Error(
      `The table would have more than the limit of ${MAX_TABLE_CELLS.toLocaleString('en')} cells.`,
    );
}

function recordsOf(root: DataNode, format: string, note: Note): DataNode[] {
  if (root.kind === 'list') return root.items;
  const [only, second] = root.kind === 'map' ? root.entries : [];
  if (only?.[1].kind === 'list' && !second) {
    note(`The rows are the list "${only[0]}", whose name ${format} cannot keep.`);
    return only[1].items;
  }
  note('The record became a table of one row.');
  return [root];
}

/** The columns that become fields. One without a name is called by its number, or left out if it is empty too. */
export function namedColumns(
  { header, names: cells, rows }: Table,
  note: Note,
): { name: string; index: number }[] {
  checkTableSize(rows.length, cells.length);
  const columns = cells.flatMap((cell, index) => {
    if (cell.trim()) return { name: cell.trim(), index };
    if (!rows.some((row) => row.cells[index]?.trim())) return [];
    const name = `column ${index + 1}`;
    note(`A column has no name in the header, and was called "${name}".`);
    return { name, index };
  });
  const names = new Set<string>();
  for (const { name } of columns) {
    if (names.has(name)) throw new DataError(header.line, `Two columns are named "${name}". Rename one.`);
    names.add(name);
  }
  const wide = rows.find((row) => usedWidth(row.cells) > cells.length);
  if (wide)
    throw new DataError(
      wide.line,
      `This row has ${usedWidth(wide.cells)} cells, but the header names ${usedWidth(cells)}.`,
    );
  return columns;
}

/** Tells of the rows whose role may surprise: titles, a header that looks like data, and a closing total. */
export function noteOuterRows({ titles, header, rows }: Table, note: Note): void {
  if (titles.length > 0) note(`The title above the header was left out: "${titles.join(' ')}".`);
  if (holdsValues(header, rows[0]))
    note('The first row looks like data, but became the names of the fields. Add a header to keep it.');
  const labels = rows.slice(-MAX_FOOTER_ROWS).map(({ cells }) => cells.find((cell) => cell.trim()) ?? '');
  const total = labels.findLastIndex(isTotalLabel);
  if (total < 0) return;
  note(
    total === labels.length - 1
      ? `The last row, "${labels[total]}", became a record like the others.`
      : `The row "${labels[total]}" and those below it became records like the others.`,
  );
}

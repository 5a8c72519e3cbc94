import { excerpt } from '$lib/base/text';
import { readNumber } from '$lib/workspace/formats/data/cells/numbers';
import { findHeader, holdsValues, type Row } from '$lib/workspace/formats/data/table';
import { columnName } from '$lib/workspace/formats/xlsx/references';
import { isEmpty, type Table, type TableCell } from '../sources/table';

const SAMPLE_ROWS = 200;
const MAX_TITLES = 20;
const MAX_NAME_LENGTH = 300;

export interface Column {
  /** The header's text, or the column's letter where that is empty. */
  name: string;
  /** Most of its first cells are numbers. */
  numeric: boolean;
  /** The longest of its first cells, leaving out the few that are far longer than the rest. */
  longest: string;
}

/** The parts of a table, as its first rows show them. */
export interface Layout {
  /** The rows above the header, such as a report's name. */
  titles: string[];
  /** It is -1 if the table has no header. */
  headerRow: number;
  /** The first row of data. */
  firstRow: number;
  columns: Column[];
}

export function isNumeric({ text, number, days }: TableCell): boolean {
  return number !== undefined || (days === undefined && readNumber(text) !== undefined);
}

/** The first rows that hold something, from a given row on. */
function filledRows(table: Table, from: number): { row: number; cells: TableCell[] }[] {
  const rows = [];
  for (let row = from; row < table.rowCount && rows.length < SAMPLE_ROWS; row++) {
    const cells = table.cells(row);
    if (!cells.every(isEmpty)) rows.push({ row, cells });
  }
  return rows;
}

function findHeaderRow(table: Table): number {
  const rows = filledRows(table, 0).map(({ row, cells }): Row => ({
    line: row,
    cells: cells.map(({ text }) => text),
  }));
  const index = findHeader(rows);
  const header = rows[index];
  return !header || holdsValues(header, rows[index + 1]) ? -1 : header.line;
}

export function layoutOf(table: Table, chosenHeaderRow?: number): Layout {
  const headerRow =
    chosenHeaderRow !== undefined && chosenHeaderRow < table.rowCount
      ? chosenHeaderRow
      : findHeaderRow(table);
  const titles = filledRows(table, 0)
    .filter(({ row }) => row < headerRow)
    .slice(0, MAX_TITLES)
    .map(({ cells }) => cells.flatMap((cell) => (isEmpty(cell) ? [] : cell.text)).join(' · '));
  const names = table.cells(headerRow);
  const sample = filledRows(table, headerRow + 1);
  const columns = Array.from({ length: table.columnCount }, (_, column): Column => {
    const filled = sample.flatMap(({ cells }) => cells[column] ?? []).filter((cell) => !isEmpty(cell));
    const numbers = filled.filter(isNumeric);
    const numeric = numbers.length > filled.length / 2;
    const byLength = (numeric ? numbers : filled).map(({ text }) => text).sort((a, b) => b.length - a.length);
    return {
      name: excerpt(names[column]?.text ?? '', MAX_NAME_LENGTH) || columnName(column),
      numeric,
      longest: excerpt(byLength[numeric ? 0 : Math.floor(byLength.length / 20)] ?? '', MAX_NAME_LENGTH),
    };
  });
  return {
    titles: titles.map((title) => excerpt(title, MAX_NAME_LENGTH)),
    headerRow,
    firstRow: headerRow + 1,
    columns,
  };
}

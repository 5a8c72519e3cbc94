import { excerpt } from '$lib/base/text';
import { readNumber } from '$lib/workspace/formats/data/cells/numbers';
import { fullNames } from '$lib/workspace/formats/data/header-groups';
import { findHeader, holdsValues, type Row } from '$lib/workspace/formats/data/table';
import { columnName } from '$lib/workspace/formats/xlsx/references';
import type { TextRun } from '$lib/workspace/formats/xlsx/sheet-types';
import { isEmpty, type Table, type TableCell } from '../sources/table';

const SAMPLE_ROWS = 200;
const MAX_TITLES = 20;
const MAX_NAME_LENGTH = 300;
/** So many rows from all over a table help to size its columns, since ids and amounts often grow. */
const SPREAD_ROWS = 100;
const WIDEST_TEXTS = 3;
/** A text of this length is never too long to size its column by. */
const SHORT_TEXT = 40;

export interface Column {
  /** The header's text after that of its groups, as in "2025 Q1", or else the column's letter. */
  name: string;
  /** The parts of the name, where some of it is raised, lowered or struck out. */
  runs?: TextRun[];
  /** Most of its first cells are numbers. */
  numeric: boolean;
  /** The texts that are likely to be its widest, leaving out the few that are far longer than the rest. */
  widest: string[];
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

function rowOf(table: Table, line: number): Row {
  return { line, cells: table.cells(line).map(({ text }) => text), merged: table.merged?.(line) };
}

function findHeaderRow(rows: Row[]): number {
  const index = findHeader(rows);
  const header = rows[index];
  return !header || holdsValues(header, rows[index + 1]) ? -1 : header.line;
}

/** The last row, and others at even steps before it. */
function spreadRows(table: Table, from: number): TableCell[][] {
  const step = Math.ceil((table.rowCount - from) / SPREAD_ROWS);
  const rows = [];
  for (let row = table.rowCount - 1; row >= from; row -= step) rows.push(table.cells(row));
  return rows;
}

/** In small letters. It only has to pick the texts that are worth measuring. */
function roughWidth(text: string): number {
  let width = 0;
  for (const sign of text) {
    if (sign >= '\u2E80') width += 1.8;
    else if ('mwMW@%'.includes(sign)) width += 1.6;
    else if ("fijlrtI .,'".includes(sign)) width += 0.5;
    else width += sign >= 'a' ? 1 : 1.2;
  }
  return width;
}

function widestOf(cells: TableCell[], numeric: boolean): string[] {
  const texts = cells.map(({ text }) => text.slice(0, MAX_NAME_LENGTH)).sort((a, b) => b.length - a.length);
  const usual = texts[Math.floor(texts.length / (numeric ? 2 : 20))]?.length ?? 0;
  // A formula without a result stands for a number, and so is no stray remark.
  const fitting = texts.filter(
    (text) => text.length <= Math.max(SHORT_TEXT, usual * 2) || text.startsWith('='),
  );
  return [...new Set(fitting)]
    .map((text) => ({ text, width: roughWidth(text) }))
    .sort((a, b) => b.width - a.width)
    .slice(0, WIDEST_TEXTS)
    .map(({ text }) => text);
}

export function layoutOf(table: Table, chosenHeaderRow?: number): Layout {
  const first = filledRows(table, 0).map(({ row }) => rowOf(table, row));
  const headerRow =
    chosenHeaderRow !== undefined && chosenHeaderRow < table.rowCount
      ? chosenHeaderRow
      : findHeaderRow(first);
  const above = first.filter(({ line }) => line < headerRow);
  const { names, top } = fullNames([...above, rowOf(table, headerRow)], above.length);
  const titles = above
    .slice(0, Math.min(top, MAX_TITLES))
    .map(({ cells }) => cells.filter((cell) => cell.trim()).join(' · '));
  const header = table.cells(headerRow);
  const sample = filledRows(table, headerRow + 1);
  const later = spreadRows(table, (sample.at(-1)?.row ?? headerRow) + 1);
  const columns = Array.from({ length: table.columnCount }, (_, column): Column => {
    const filled = sample.flatMap(({ cells }) => cells[column] ?? []).filter((cell) => !isEmpty(cell));
    const numeric = filled.filter(isNumeric).length > filled.length / 2;
    const others = later.flatMap((cells) => cells[column] ?? []).filter((cell) => !isEmpty(cell));
    const name = excerpt(names[column] ?? '', MAX_NAME_LENGTH);
    const { text = '', runs } = header[column] ?? {};
    const own = excerpt(text, MAX_NAME_LENGTH);
    return {
      name: name || columnName(column),
      runs:
        runs && name.endsWith(own) ? [{ text: name.slice(0, name.length - own.length) }, ...runs] : undefined,
      numeric,
      widest: widestOf([...filled, ...others], numeric),
    };
  });
  return {
    titles: titles.map((title) => excerpt(title, MAX_NAME_LENGTH)),
    headerRow,
    firstRow: headerRow + 1,
    columns,
  };
}

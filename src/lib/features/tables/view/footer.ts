/* The rows at a table's end that are about the table, such as "Rows exported;2", and are no part of its data. */

import { readNumber } from '$lib/workspace/formats/data/cells/numbers';
import { MAX_FOOTER_ROWS } from '$lib/workspace/formats/data/cells/text';
import { cellAt, isEmpty, type Table, type TableCell } from '../sources/table';
import { isNumeric, type Layout } from './layout';
import type { TotalRow } from './total-rows';

const SAMPLE_ROWS = 50;
const ROWS = 'rows?|records?|lines?|entries|items|zeilen|datensätze|lignes|filas|registros';
const MADE = 'generated|exported|printed|created|updated|erstellt|exportiert|généré|exporté|generado';
const FIGURES =
  'count|number of|total|average|avg|median|checksum|amount due|anzahl|durchschnitt|mittelwert|mwst|ust|nombre de|moyenne|promedio';
const ABOUT = 'as of|end of|export|(?:source|quelle|notes?):';
/** With a word after them, these may be names, such as Max Weber. */
const ALONE =
  'min(?:imum)?|max(?:imum)?|mean|vat|tva|iva|tax|net|netto|gross|brutto|balance|difference|page|seite|version|date|stand|year';

const startingWith = (words: string): RegExp => new RegExp(String.raw`^(?:${words})(?!\p{L})`, 'iu');
/** Below a total, any of these starts a note. */
const NOTE = startingWith(
  String.raw`${ROWS}|${MADE}|${FIGURES}|${ABOUT}|(?:${ALONE})(?: total| amount| of \d+|\P{L})*$`,
);
/** Without a total above them, only these do, since "created" or "items" alone may well be data. */
const ROW_COUNT = startingWith(`(?:number of|total|anzahl) (?:${ROWS})|(?:${ROWS}) ?(?:count|${MADE})`);
const STAMP = startingWith(`(?:report )?(?:${MADE})(?: (?:on|at|by|am|le|el)|:)`);
const COMPACT_DATE = /^(19|20)\d\d(\d{4,10})?$/;
const SUBTOTAL = /^(sub|sous|zwischen|小)/i;

export interface Footer {
  /** The rows of notes, which are left out of a column's sum. */
  notes: Set<number>;
  /** The other rows below the last total. They are like the data, and so they count. */
  late: Set<number>;
}

export function labelOf(table: Table, row: number): string {
  return (
    table
      .cells(row)
      .find((cell) => !isEmpty(cell))
      ?.text.trim() ?? ''
  );
}

const isBlank = (table: Table, row: number): boolean => table.cells(row).every(isEmpty);
const filledCount = (cells: TableCell[]): number => cells.filter((cell) => !isEmpty(cell)).length;

function isSignOff(table: Table, row: number): boolean {
  const label = labelOf(table, row);
  return filledCount(table.cells(row)) <= 2 && (ROW_COUNT.test(label) || STAMP.test(label));
}

/** A stamp holds a date or a name. With an amount beside it, "Updated by Bo" is data. */
function isStamp(table: Table, row: number): boolean {
  const hasAmount = table.cells(row).some((cell) => isNumeric(cell) && !COMPACT_DATE.test(cell.text.trim()));
  return STAMP.test(labelOf(table, row)) && !hasAmount;
}

function firstRows({ firstRow }: Layout, end: number): number[] {
  return Array.from({ length: Math.min(end - firstRow, SAMPLE_ROWS) }, (_, at) => firstRow + at);
}

/** The number of rows of data above a row. Counting stops past `most`. */
function countData(
  table: Table,
  { firstRow }: Layout,
  totals: Map<number, TotalRow>,
  end: number,
  most: number,
): number {
  let count = 0;
  for (let row = firstRow; row < end && count <= most; row++)
    if (!totals.has(row) && !isBlank(table, row)) count++;
  return count;
}

const firstWord = (label: string): string => /^\p{L}+|^./u.exec(label.toLowerCase())?.[0] ?? '';

/** Tests whether a row below the total is a note, by comparing it with the first rows of data. */
function noteTest(table: Table, layout: Layout, sample: number[]): (row: number) => boolean {
  const fewest = Math.min(...sample.map((row) => filledCount(table.cells(row))));
  const numbered = layout.columns.flatMap(({ numeric }, column) =>
    numeric && sample.every((row) => isNumeric(cellAt(table, row, column))) ? column : [],
  );
  const varied = layout.columns.flatMap(({ numeric }, column) =>
    !numeric && new Set(sample.map((row) => cellAt(table, row, column).text)).size > 1 ? column : [],
  );
  const usualWords = new Set(sample.map((row) => firstWord(labelOf(table, row))));
  return (row) => {
    const filled = filledCount(table.cells(row));
    const missing = numbered.filter((column) => !isNumeric(cellAt(table, row, column))).length;
    if (filled * 2 <= fewest || missing * 2 >= Math.max(numbered.length, 1)) return true;
    const label = labelOf(table, row);
    const isWhole = filled >= fewest && missing === 0;
    const texts = varied.map((column) => cellAt(table, row, column)).filter((cell) => !isEmpty(cell));
    // "Line 3" goes on from "Line 2", and a row with further texts describes something of its own.
    if (isWhole && (usualWords.has(firstWord(label)) || texts.length > 1)) return false;
    return NOTE.test(label) || /^[#*]|:$/.test(label);
  };
}

export function findFooter(table: Table, layout: Layout, totals: Map<number, TotalRow>): Footer {
  const footer: Footer = { notes: new Set(), late: new Set() };
  const [total, { label = '' } = {}] = [...totals].findLast(([, { addsUp }]) => addsUp) ?? [];
  const countsRows = (row: number, end: number): boolean =>
    table.cells(row).some(({ text, number }) => {
      const value = number ?? Number(readNumber(text.replace(/[.,](?=\d{3})/g, ''))?.point);
      return value > 0 && value < table.rowCount && countData(table, layout, totals, end, value) === value;
    });

  const closing: number[] = [];
  for (let row = table.rowCount - 1; row > layout.firstRow && closing.length < MAX_FOOTER_ROWS; row--) {
    if (isBlank(table, row)) continue;
    if (!isSignOff(table, row)) break;
    closing.unshift(row);
  }
  const end = closing[0] ?? layout.firstRow;
  // In a log, the rows of data may read the same.
  if (!firstRows(layout, end).some((row) => isSignOff(table, row)))
    for (const row of closing) if (isStamp(table, row) || countsRows(row, end)) footer.notes.add(row);
  if (total === undefined) return footer;

  for (let row = total + 1; row < table.rowCount; row++)
    if (!footer.notes.has(row) && !isBlank(table, row)) footer.late.add(row);
  // Many rows are a further table, and those after a subtotal are the rest of this one.
  if (footer.late.size > MAX_FOOTER_ROWS || SUBTOTAL.test(label)) return footer;
  const sample = firstRows(layout, total).filter(
    (row) => !totals.has(row) && table.cells(row).some(isNumeric),
  );
  if (sample.length === 0) return footer;
  for (const row of [...footer.late].filter(noteTest(table, layout, sample))) {
    footer.late.delete(row);
    footer.notes.add(row);
  }
  return footer;
}

/** The rows that a sort leaves at the end: totals, notes, and a closing part that starts with a total and has no numbers. */
export function rowsKeptLast(table: Table, totals: Map<number, TotalRow>, { notes }: Footer): Set<number> {
  const kept = new Set([...notes, ...[...totals].flatMap(([row, { addsUp }]) => (addsUp ? row : []))]);
  const last = [...totals.keys()].at(-1);
  if (last === undefined || table.rowCount - last > MAX_FOOTER_ROWS) return kept;
  const closing = Array.from({ length: table.rowCount - last }, (_, at) => last + at);
  const hasNumbers = (row: number): boolean => table.cells(row).some(isNumeric);
  if (closing.every((row) => kept.has(row) || !hasNumbers(row))) for (const row of closing) kept.add(row);
  return kept;
}

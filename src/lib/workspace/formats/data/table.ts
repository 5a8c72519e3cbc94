import Papa from 'papaparse';
import { readDate } from './cells/dates';
import { readNumber } from './cells/numbers';
import { countRepeats, fullNames, repeatsOnlyInGroups, withGroups, type HeaderRow } from './header-groups';
import { DataError } from './tree';

export type Row = HeaderRow;

export interface Table<Of extends Row = Row> {
  /** The lines above the header, such as a report's name. */
  titles: string[];
  titleRows: Of[];
  header: Of;
  /** The header's cells. Where they repeat or are missing, the groups above them are part of the names. */
  names: string[];
  rows: Of[];
}

const SEPARATORS = [',', ';', '\t', '|'];
const SAMPLE_ROWS = 50;
const MAX_SHORT_ROWS = 10;
const YEAR = /^(19|20)\d\d$/;

/** Reads CSV as spreadsheets save it: any usual separator, a `sep=` line, titles above the header and empty rows. */
export function readTable(source: string): Table & { separator: string } {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  const separator = declared?.[1] ?? findSeparator(text);
  const rows = readRows(text, separator).slice(declared ? 1 : 0);

  const table = tableOf(rows);
  const body = [table.header, ...table.rows];
  if (body.every(isSpaced))
    for (const row of body) row.cells = row.cells.map((cell) => cell.replace(/^ /, ''));
  return { ...table, separator };
}

/** Sorts rows, none of them empty, into titles, the header and the data. */
export function tableOf<Of extends Row>(rows: Of[]): Table<Of> {
  const start = findHeader(rows);
  const header = rows[start];
  if (!header) throw new Error('It is empty.');
  const full = fullNames(rows, start);
  const needsGroups =
    countRepeats(header.cells) > 0 || filledCells(full.names).length > filledCells(header.cells).length;
  const { names, top } = needsGroups ? full : { names: header.cells, top: start };
  return {
    names,
    titles: rows.slice(0, top).map(({ cells }) => filledCells(cells).join(' ')),
    titleRows: rows.slice(0, start),
    header,
    rows: rows.slice(start + 1),
  };
}

/** The index of the header. If that has several rows, it is the last of them. */
export function findHeader(rows: Row[]): number {
  let header = findFirstNames(rows);
  while (hasNamesBelow(rows, header)) header++;
  return header;
}

/** Whether a row names groups, and the next one their columns. That one must be unlike a row of data. */
function hasNamesBelow(rows: Row[], index: number): boolean {
  const [row, next] = [rows[index], rows[index + 1]];
  if (!row || next?.line !== row.line + 1 || !holdsNames(next)) return false;
  const grouped = withGroups(row, next.cells);
  if (!grouped) return false;
  const indentOf = (each: Row): number => each.cells.findIndex((cell) => cell.trim() !== '');
  const hasGap = next.cells.some((cell, at) => at > indentOf(row) && cell.trim() && !row.cells[at]?.trim());
  if (!hasGap && countRepeats(row.cells) === 0) return false;
  const repeats = countRepeats(next.cells) > 0 && countRepeats(grouped) === 0;
  const hasShape = repeats || indentOf(row) !== indentOf(next);
  const namesValues = ({ cells }: Row): boolean =>
    cells.some((cell, at) => valueKind(cell) && !YEAR.test(cell.trim()) && next.cells[at]?.trim());
  // Years below a row are names only if that row is merged above them, since they may as well be data.
  const mayBeData =
    !row.merged?.size &&
    (next.cells.some((cell) => valueKind(cell)) || !repeatsOnlyInGroups(row, next.cells));
  return hasShape && !mayBeData && rows.slice(index + 2, index + 5).some(namesValues);
}

function holdsNames({ cells }: Row): boolean {
  return cells.every((cell) => !valueKind(cell) || YEAR.test(cell.trim()));
}

/** The first row of several cells. If that row holds data, it is the line above, with only one name filled in. */
function findFirstNames(rows: Row[]): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  // A table need not start in the first column.
  const indent = Math.min(...sample.map(({ cells }) => cells.findIndex((cell) => cell.trim() !== '')));
  const widthOf = ({ cells }: Row): number => usedWidth(cells) - indent;
  if (commonest(sample.map(widthOf)).value <= 1) return 0;
  const first = rows.findIndex((row) => widthOf(row) > 1);
  const wide = findWideHeader(rows, first);
  if (wide !== undefined) return wide;
  const [above, row, below] = [rows[first - 1], rows[first], rows[first + 1]];
  return above && row && above.line + 1 >= row.line && holdsValues(row, below) ? first - 1 : first;
}

/**
 * Finds a header under short rows, such as `Date:,2024-03-01` or the names of groups of columns. It has at least twice
 * as many cells as they do, and holds no values but years, while the rows after it do.
 */
function findWideHeader(rows: Row[], first: number): number | undefined {
  const hasValue = ({ cells }: Row): boolean => cells.some((cell) => valueKind(cell));
  let widest = 0;
  for (const [offset, row] of rows.slice(first, first + MAX_SHORT_ROWS + 1).entries()) {
    const width = filledCells(row.cells).length;
    if (offset > 0 && width >= widest * 2) {
      const data = rows.slice(first + offset + 1, first + offset + 4);
      if (holdsNames(row) && data.length > 0 && data.every(hasValue)) return first + offset;
    }
    widest = Math.max(widest, width);
  }
  return undefined;
}

function filledCells(cells: string[]): string[] {
  return cells.filter((cell) => cell.trim() !== '');
}

/** Undefined for ordinary text. */
function valueKind(cell = ''): 'number' | 'date' | 'boolean' | undefined {
  if (readNumber(cell)) return 'number';
  if (readDate(cell)) return 'date';
  return /^(true|false)$/i.test(cell.trim()) ? 'boolean' : undefined;
}

/** Whether a row holds data and not names, judged by its values and those of the row below. */
export function holdsValues(row: Row, below: Row | undefined): boolean {
  // A date above numbers names their column, as in a table of months.
  const values = row.cells.filter((cell, at) => {
    const kind = valueKind(cell);
    return kind && (!below || kind === valueKind(below.cells[at]));
  });
  // Columns are often named by year, or numbered.
  return !values.every(
    (cell, at) => YEAR.test(cell.trim()) || (values.length > 1 && Number(cell) === at + 1),
  );
}

/** Whether a space follows each separator, as in a table typed by hand. */
export function isSpaced({ cells }: Pick<Row, 'cells'>): boolean {
  const filled = cells.slice(1).filter((cell) => cell !== '');
  const tight = filled.filter((cell) => !cell.startsWith(' '));
  if (tight.length === 0) return cells.length > 1;
  // A cell in quotes follows its separator directly.
  return tight.length < filled.length && tight.every((cell) => /[",;\n]/.test(cell));
}

/** The number of cells up to the last that holds something. */
export function usedWidth(cells: string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1;
}

function readRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors }) {
      if (errors.length > 0)
        throw new DataError(line, 'A quoted cell is not closed, or has text after its closing quote.');
      if (usedWidth(cells) > 0) rows.push({ cells, line });
      line += cells.join('').split('\n').length;
    },
  });
  return rows;
}

/** The separator that gives the most rows one width. Papa's own guess is misled by titles and decimal commas. */
export function findSeparator(text: string): string {
  const sample = text.slice(0, 100_000);
  const scored = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(sample, {
      delimiter,
      preview: SAMPLE_ROWS,
      skipEmptyLines: 'greedy',
    });
    const { value, count } = commonest(data.map((cells) => cells.length));
    const header = data.find((cells) => cells.length > 1);
    const unsplit = data.filter((cells) => cells.length === 1).length;
    // One line that does not split, above lines that do, may be the header of a column of decimal commas.
    const plausible = value > 1 && header && !(unsplit > 0 && header.every((cell) => /^-?\d+$/.test(cell)));
    return { delimiter, count: plausible ? count : 0, width: value };
  });
  const [best] = scored.sort((a, b) => b.count - a.count || b.width - a.width);
  if (best?.count) return best.delimiter;
  return SEPARATORS.find((separator) => !sample.includes(separator)) ?? ',';
}

/** The most frequent value. A tie goes to the larger one. */
function commonest(values: number[]): { value: number; count: number } {
  const tally = values.map((value) => ({ value, count: values.filter((other) => other === value).length }));
  return tally.sort((a, b) => b.count - a.count || b.value - a.value)[0] ?? { value: 0, count: 0 };
}

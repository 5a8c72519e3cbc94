import { markdownLink, markdownTable } from '../markdown';
import type { Media } from '../office/drawing/media';
import { writeComment } from '../office/text/blocks';
import { escapeText } from '../office/text/spans';
import { PRECISION } from './cells';
import type { CellComment } from './comments';
import { cellName, columnName, MAX_COLUMNS, parseRange, rangeName } from './references';
import { writeRuns } from './runs';
import type { Cell, CellRange, Sheet } from './sheet-types';

/** The Markdown of the cells that hold something, by row and then by column. */
type Texts = Map<number, Map<number, string>>;

/** A table with more places than this for each value would be mostly bars, so its cells are listed instead. */
const MAX_PLACES_PER_VALUE = 20;

/** Writes cells as a table with Excel's row numbers and column letters. Empty rows and columns are left out. */
export function writeCells(sheet: Sheet, comments: CellComment[], media: Media): string {
  const rows = [...annotatedTexts(sheet, comments, media)].sort(([a], [b]) => a - b);
  const used = new Set<number>();
  let count = 0;
  for (const [, texts] of rows) {
    count += texts.size;
    for (const column of texts.keys()) used.add(column);
  }
  if (count === 0) return '';
  const columns = [...used].sort((a, b) => a - b);
  const hiddenRows = new Set(sheet.rows.filter(({ hidden }) => hidden).map(({ index }) => index));
  const hiddenColumns = new Uint8Array(MAX_COLUMNS);
  for (const { hidden, first, last } of sheet.columns) if (hidden) hiddenColumns.fill(1, first, last + 1);

  if (rows.length * columns.length > count * MAX_PLACES_PER_VALUE) {
    const listed = rows.flatMap(([row, texts]) =>
      [...texts].map(([column, text]) => [
        marked(cellName(row, column), hiddenRows.has(row) || hiddenColumns[column]),
        text,
      ]),
    );
    return markdownTable([['Cell', 'Value'], ...listed]);
  }
  const header = ['', ...columns.map((column) => marked(columnName(column), hiddenColumns[column]))];
  const body = rows.map(([row, texts]) => [
    marked(String(row + 1), hiddenRows.has(row)),
    ...columns.map((column) => texts.get(column) ?? ''),
  ]);
  return markdownTable([header, ...body]);
}

function marked(name: string, hidden: unknown): string {
  return hidden ? `${name} (hidden)` : name;
}

/** A link, a merge or a comment is written in the first cell of its range. */
function annotatedTexts({ rows, links, merges }: Sheet, comments: CellComment[], media: Media): Texts {
  const texts: Texts = new Map();
  for (const { index, cells } of rows) {
    const row = new Map<number, string>();
    for (const cell of cells) if (cell.text) row.set(cell.column, writeCell(cell, media));
    if (row.size > 0) texts.set(index, row);
  }

  function change({ top, left }: CellRange, write: (text: string) => string): void {
    const row = texts.get(top) ?? new Map<number, string>();
    const text = write(row.get(left) ?? '');
    if (text) texts.set(top, row.set(left, text));
  }

  for (const { range, url } of links) change(range, (text) => (text ? markdownLink(text, url) : url));
  for (const range of merges) change(range, (text) => text && `${text} [merged ${rangeName(range)}]`);
  for (const { cell, author, text: said } of comments) {
    const range = parseRange(cell);
    const comment = writeComment({ author, markdown: escapeText(said.replace(/\s+/g, ' ').trim()) });
    if (range) change(range, (text) => `${text} ${comment}`.trim());
  }
  return texts;
}

function writeCell({ kind, text, number, digits, format, runs, picture }: Cell, media: Media): string {
  if (picture) return media.picture(picture, text);
  if (runs) return writeRuns(runs);
  if (kind !== 'number' || format || digits) return escapeText(text);
  // General rounds a number to fit its column, which is no choice of the author's.
  const full = Number(number?.toPrecision(PRECISION));
  return Number(text) === full ? text : String(full);
}

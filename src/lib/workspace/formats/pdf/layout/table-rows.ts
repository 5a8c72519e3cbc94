import { bounds, overlapX, overlapY, width, type Box } from '../base/geometry';
import { pairs, splitWhere } from '../base/lists';
import { inlineMarkdown, unwrap } from './inline';
import { isNumeric, phraseOf, sectionsOf, type Line, type Phrase } from './lines';
import type { Word } from './words';

/** One line of a table, with the text that it has in each column. */
export interface TableLine {
  line: Line;
  cells: (Phrase | undefined)[];
}

export function tableLine(line: Line, columns: number, columnOf: (word: Word) => number): TableLine {
  const words = Array.from({ length: columns }, (): Word[] => []);
  for (const word of line.words) words[columnOf(word)]?.push(word);
  return { line, cells: words.map((words) => (words.length > 0 ? phraseOf(words) : undefined)) };
}

const stacksNumbers = (cells: Phrase[]): boolean =>
  pairs(cells).some(([a, b]) => isNumeric(a.text) && isNumeric(b.text));

/** For each column, the text that some lines have in it. */
const byColumn = (lines: TableLine[]): Phrase[][] =>
  (lines[0]?.cells ?? []).map((_, index) => lines.flatMap(({ cells }) => cells[index] ?? []));

/** Whether the file writes these lines of a column one straight after the other, as it does those of one cell. */
function isWrittenAsOne(cells: Phrase[]): boolean {
  const orders = cells.flatMap(({ words }) => words.map((word) => word.order));
  return orders.length === 0 || Math.max(...orders) - Math.min(...orders) < orders.length;
}

/**
 * Groups the lines that the order of the file shows to be one row. Most programs write a table cell by cell, so a
 * row with a wrapped cell is a section in which each column is written as one.
 */
function writtenRows(lines: TableLine[]): TableLine[][] {
  const tableLines = new Map(lines.map((line) => [line.line, line]));
  const sections = sectionsOf([...tableLines.keys()]).map((section) =>
    section.flatMap((line) => tableLines.get(line) ?? []),
  );
  return sections.flatMap((section) => {
    const columns = byColumn(section);
    // One or two sections may also be a header and a body that is written column by column.
    const isByRow = sections.length > 2 || (sections.length === 2 && !columns.some(stacksNumbers));
    const isRow = isByRow && columns.every(isWrittenAsOne) && columns.filter(stacksNumbers).length < 2;
    return isRow ? [section] : section.map((line) => [line]);
  });
}

/** Whether a line looks like the wrapped text of some cells of the row above it. */
function continuesRow(row: TableLine[], next: TableLine, columns: Box[]): boolean {
  const { line } = row.at(-1) as TableLine;
  const above = byColumn(row).map((cells) => cells.at(-1));
  const stacked = next.cells.flatMap((cell, index) => {
    const top = above[index];
    return cell && top ? [{ cell, top, index }] : [];
  });
  if (stacked.some(({ cell, top }) => stacksNumbers([top, cell]))) return false;
  // A cell that is centred beside a wrapped one lies between its lines.
  if (overlapY(line, next.line) > 0.15 * line.size) return true;
  if (next.line.baseline - line.baseline > 1.45 * line.size || stacked.length === 0) return false;
  const fillsEmpty = next.cells.some((cell, index) => cell && !above[index]);
  if (fillsEmpty && stacked.some(({ index }) => index < above.findLastIndex(Boolean))) return false;
  if (stacked.length > 1 && stacked.length === above.filter(Boolean).length) return false;
  return stacked.every(({ cell, top, index }) => {
    const isFull = width(top) + width(cell.words[0] as Word) + cell.size > width(columns[index] as Box);
    const isLong = isFull && top.words.length > 1;
    if (/^\p{Ll}/u.test(cell.text)) return isLong || (!fillsEmpty && (isFull || row.length > 1));
    return isLong && index > 0 && !isNumeric(cell.text);
  });
}

/** Whether the lines between two rules are one row: all but one hold only wrapped text, past the first column. */
function isOneRow(band: TableLine[]): boolean {
  const isWrapped = ({ cells }: TableLine): boolean => !cells[0] && cells.filter(Boolean).length === 1;
  return band.filter((line) => !isWrapped(line)).length === 1 && !byColumn(band).some(stacksNumbers);
}

/** Gathers the lines of a table into rows, and gives the Markdown of their cells. A rule always ends a row. */
export function rowsOf(lines: TableLine[], rules: Box[]): string[][] {
  const columns = byColumn(lines).map(bounds);
  const isRuled = (a: Line, b: Line): boolean =>
    rules.some(
      (rule) =>
        rule.top > a.baseline + 0.2 * a.size && rule.bottom < b.top && overlapX(rule, b) > 0.9 * width(b),
    );
  const written = new Map(writtenRows(lines).flatMap((row) => row.map((line) => [line, row] as const)));
  const bands = splitWhere(lines, (a, b) => isRuled(a.line, b.line));
  for (const band of bands.length > 2 ? bands.filter(isOneRow) : [])
    for (const line of band) written.set(line, band);
  return splitWhere(lines, (before, next, row) => {
    if (isRuled(before.line, next.line)) return true;
    if (written.get(before) === written.get(next)) return false;
    const startsRow =
      written.get(next)?.length !== 1 && byColumn(row).filter((cells) => cells.length > 0).length > 1;
    return startsRow || !continuesRow(row, next, columns);
  }).map((row) => byColumn(row).map((cells) => unwrap(cells.map(inlineMarkdown))));
}

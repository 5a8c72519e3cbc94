import { bounds, overlapX, overlapY, width, type Box } from '../geometry';
import { pairs, splitWhere } from '../lists';
import { inlineMarkdown, unwrap } from './inline';
import { isNumeric, phraseOf, type Line, type Phrase } from './lines';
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

const orderOf = (phrase?: Phrase): number => phrase?.words[0]?.order ?? -Infinity;

/** Whether a line carries on the row above it, because the text of some of its cells is wrapped. */
function continuesRow(row: TableLine[], next: TableLine, columns: Box[], writtenByRow: boolean): boolean {
  const { line } = row.at(-1) as TableLine;
  const above = columns.map((_, index) => row.findLast(({ cells }) => cells[index])?.cells[index]);
  const stacked = next.cells.flatMap((cell, index) => {
    const top = above[index];
    return cell && top ? [{ cell, top, index }] : [];
  });
  const lastFilled = above.findLastIndex(Boolean);
  // A file that has a cell of this line before a cell of the row above has not finished that row.
  if (writtenByRow && stacked.some(({ cell }) => orderOf(cell) < orderOf(above[lastFilled]))) return true;
  if (stacked.some(({ cell, top }) => isNumeric(cell.text) && isNumeric(top.text))) return false;
  // A cell that is centred beside a wrapped one lies between its lines.
  if (overlapY(line, next.line) > 0.15 * line.size) return true;
  if (next.line.baseline - line.baseline > 1.45 * line.size || stacked.length === 0) return false;
  const fillsEmpty = next.cells.some((cell, index) => cell && !above[index]);
  if (fillsEmpty && stacked.some(({ index }) => index < lastFilled)) return false;
  if (above.every((cell, index) => !cell || next.cells[index])) return false;
  return stacked.every(({ cell, top, index }) => {
    const isFull = width(top) + width(cell.words[0] as Word) + cell.size > width(columns[index] as Box);
    const isText = top.words.length > 1 && !isNumeric(cell.text);
    return isFull && isText && (index > 0 || /^\p{Ll}/u.test(cell.text));
  });
}

/** Whether the file writes cells row by row. Otherwise its order says nothing about where a row ends. */
function isWrittenByRow(lines: TableLine[]): boolean {
  const orders = (line: TableLine): number[] => line.line.words.map((word) => word.order);
  const forwards = ([a, b]: [TableLine, TableLine]): boolean =>
    Math.max(...orders(a)) < Math.min(...orders(b));
  const full = lines.filter(({ cells }) => cells.filter(Boolean).length > 1);
  const first = lines.flatMap(({ cells }) => cells[0] ?? []);
  const lastOfFirstColumn = orderOf(first.at(-1));
  const interleaved = lines.some(({ cells }) =>
    cells.slice(1).some((cell) => cell && orderOf(cell) < lastOfFirstColumn),
  );
  const descends = pairs(first).every(([a, b]) => orderOf(a) < orderOf(b));
  return interleaved && descends && (full.length < 3 || pairs(full).some(forwards));
}

/** Gathers the lines of a table into rows, and gives the Markdown of their cells. A rule always ends a row. */
export function rowsOf(lines: TableLine[], rules: Box[]): string[][] {
  const columns = (lines[0]?.cells ?? []).map((_, index) =>
    bounds(lines.flatMap(({ cells }) => cells[index] ?? [])),
  );
  const writtenByRow = isWrittenByRow(lines);
  const isRuled = (a: Line, b: Line): boolean =>
    rules.some(
      (rule) =>
        rule.top > a.baseline + 0.2 * a.size && rule.bottom < b.top && overlapX(rule, b) > 0.9 * width(b),
    );
  return splitWhere(
    lines,
    (before, next, row) => isRuled(before.line, next.line) || !continuesRow(row, next, columns, writtenByRow),
  ).map((row) =>
    columns.map((_, index) => unwrap(row.flatMap(({ cells }) => cells[index] ?? []).map(inlineMarkdown))),
  );
}

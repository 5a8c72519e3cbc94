import { bounds, centreX, overlapX, type Box } from '../geometry';
import { maxBy, median, pairs, share, sortBy, splitWhere } from '../lists';
import { isListMarker, isNumeric, isTableLine, type Line, type Phrase } from './lines';
import { rowsOf, tableLine } from './table-rows';

/** A table that has only the white between its columns to show them. */
export interface AlignedTable {
  lines: Line[];
  columns: Box[];
  rows: string[][];
}

/** The widest gap between two rows of one table, in ems. */
const ROW_GAP = 3;

const gapsOf = (line: Line): Box[] =>
  pairs(line.phrases).map(([a, b]) => ({ ...a, left: a.right, right: b.left }));
const covers = (phrase: Box, gap: Box): boolean => phrase.left < gap.left && phrase.right > gap.right;
const crosses = (line: Line, other: Line): number =>
  gapsOf(other).filter((gap) => line.phrases.some((phrase) => covers(phrase, gap))).length;

/** Whether a line has several cells. The marker of a list item and its text are not two cells. */
function hasCells({ phrases }: Line): boolean {
  return (
    phrases.length > 2 ||
    (phrases.length === 2 &&
      !phrases.some(({ text }, index) => isListMarker(text) && (index === 0 || !/[\d\]-]/.test(text))))
  );
}

/** The columns are what is left when phrases are pushed together vertically, without those that span several. */
function columnsOf(lines: Line[]): Box[] {
  const rows = lines.filter(hasCells);
  const phrases = rows.flatMap((line) => line.phrases);
  const gaps = rows.flatMap(gapsOf);
  const spans = (phrase: Phrase): boolean => {
    const inside = gaps.filter((gap) => covers(phrase, gap));
    return (
      inside.length > 0 && inside.length >= phrases.filter((other) => covers(other, inside[0] as Box)).length
    );
  };
  let reach = -Infinity;
  const columns = splitWhere(
    sortBy(
      phrases.filter((phrase) => !spans(phrase)),
      (phrase) => phrase.left,
    ),
    (before, phrase) => {
      reach = Math.max(reach, before.right);
      return phrase.left > reach;
    },
  );
  // A heading on the left of its cell and numbers on the right of theirs are one column, though they do not overlap.
  const header = new Set(rows[0]?.phrases);
  const inHeader = (column: Phrase[]): number => share(column, (phrase) => header.has(phrase));
  const isUnheaded = (column: Phrase[]): boolean =>
    !rows[0]?.phrases.some((phrase) => overlapX(phrase, bounds(column)) > 0);
  const isCurrency = (column: Phrase[]): boolean => column.every(({ text }) => /^\p{Sc}$/u.test(text));
  return splitWhere(columns, (a, b) => !(inHeader(a) === 1 && isUnheaded(b)) && !isCurrency(a)).map((group) =>
    bounds(group.flat()),
  );
}

/** The column that a phrase starts in, or else the nearest. */
function columnOf(phrase: Box, columns: Box[]): number {
  const within = columns.findIndex((column) => overlapX(column, phrase) > 0);
  return within >= 0 ? within : columns.indexOf(maxBy(columns, (column) => overlapX(column, phrase)) as Box);
}

function rowsIn(lines: Line[], columns: Box[], rules: Box[]): string[][] {
  const tableLines = lines.map((line) => {
    const places = new Map(
      line.phrases.flatMap((phrase) =>
        phrase.words.map((word) => [word, columnOf(phrase, columns)] as const),
      ),
    );
    return tableLine(line, columns.length, (word) => places.get(word) ?? 0);
  });
  return rowsOf(tableLines, rules);
}

/** The lines from `start` on that may be one table: those with cells, and the wrapped text and subheadings among them. */
function candidateAt(lines: Line[], start: number): Line[] {
  const taken = lines.slice(start, start + 1);
  let end = 1;
  for (const line of lines.slice(start + 1)) {
    const before = taken.at(-1) as Line;
    const gap = (line.top - before.bottom) / Math.min(line.size, before.size);
    const rows = taken.filter(hasCells);
    const model = maxBy(rows, (row) => row.phrases.length) as Line;
    const usualGap = median(pairs(taken).map(([a, b]) => (b.top - a.bottom) / b.size));
    const setApart = taken.length > 1 && gap > usualGap + 0.7;
    if (isTableLine(line) || gap > ROW_GAP || line.size > 1.25 * model.size) break;
    if (hasCells(line)) {
      const clashes = crosses(line, model) + crosses(model, line);
      if (clashes > 0 && (setApart || taken.length > end) && (gap > 0.8 || clashes > 1)) break;
      end = taken.push(line);
    } else {
      if (crosses(line, model) > 0 && (gap > usualGap + 0.3 || taken.length > end || /[.:]$/.test(line.text)))
        break;
      const isWrapped =
        gap < 0.5 &&
        crosses(line, model) === 0 &&
        (line.left > (model.phrases[0]?.right ?? 0) || /^\p{Ll}/u.test(line.text));
      const isValue =
        gap < usualGap + 0.5 && line.left > (model.phrases[0]?.right ?? 0) && isNumeric(line.text);
      if (taken.length - end > 2) break;
      if (taken.push(line) === end + 1 && (isWrapped || isValue)) end++;
    }
  }
  return taken.slice(0, end);
}

/** Whether the gaps are too wide, or too well lined up, to be chance. */
function looksDeliberate(rows: Line[]): boolean {
  if (share(rows, (row) => gapsOf(row).some((gap) => gap.right - gap.left > 2 * row.size)) > 0.6) return true;
  const linesUp = (a: Box, b: Box): boolean =>
    [a.left - b.left, centreX(a) - centreX(b)].some((offset) => Math.abs(offset) < 0.5);
  const follows = ([a, b]: [Line, Line]): boolean =>
    b.phrases
      .slice(1)
      .some((phrase) =>
        a.phrases
          .slice(1)
          .some(
            (other) =>
              linesUp(phrase, other) ||
              (isNumeric(phrase.text) && Math.abs(phrase.right - other.right) < 0.5),
          ),
      );
  return rows.length > 2 && share(pairs(rows), follows) >= 0.5;
}

/** Whether lines fit the columns of a table on the page before, and have no header of their own. */
function continues(lines: Line[], { columns }: AlignedTable): boolean {
  const fits = ({ phrases }: Line): boolean =>
    phrases.every((phrase) => columns.filter((column) => overlapX(column, phrase) > 0).length === 1) &&
    new Set(phrases.map((phrase) => columnOf(phrase, columns))).size === phrases.length;
  return lines.filter(hasCells).every(fits) && !!lines[0]?.phrases.some(({ text }) => isNumeric(text));
}

/**
 * Finds the tables among the lines of one column. The first may carry on `unfinished`, which ended the page before.
 * It then keeps that table's header and columns, even those that are empty here.
 */
export function alignedTables(lines: Line[], rules: Box[], unfinished?: AlignedTable): AlignedTable[] {
  const tables: AlignedTable[] = [];
  for (let start = 0; start < lines.length; start++) {
    if (!hasCells(lines[start] as Line)) continue;
    const candidate = candidateAt(lines, start);
    const rows = candidate.filter(hasCells);
    if (unfinished && start < 2 && continues(candidate, unfinished)) {
      const { columns } = unfinished;
      tables.push({
        lines: candidate,
        columns,
        rows: [...unfinished.rows.slice(0, 1), ...rowsIn(candidate, columns, rules)],
      });
    } else {
      const columns = rows.length > 1 && looksDeliberate(rows) ? columnsOf(candidate) : [];
      if (columns.length < 2) continue;
      tables.push({ lines: candidate, columns, rows: rowsIn(candidate, columns, rules) });
    }
    start += candidate.length - 1;
  }
  return tables;
}

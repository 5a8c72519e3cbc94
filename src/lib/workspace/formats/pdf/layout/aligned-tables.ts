import { bounds, centreX, overlapX, type Box } from '../base/geometry';
import { maxBy, median, pairs, share, sortBy, splitWhere, sum } from '../base/lists';
import {
  isBold,
  isContentsEntry,
  isListMarker,
  isNumeric,
  isTableLine,
  type Line,
  type Phrase,
} from './lines';
import { rowsOf, tableLine } from './table-rows';
import type { Table, Word } from './words';

/** A table that has only the white between its columns to show them. */
export interface AlignedTable extends Table {
  lines: Line[];
}

/** The most lines without cells that may stand between two rows. */
const MAX_ASIDES = 3;
/** This many rows are enough to tell which phrases span several columns. */
const SAMPLE_ROWS = 60;
/** The widest gap between two rows of one table, in ems. */
const ROW_GAP = 4;
const AMOUNT = /\d[.,]\d\d$/;

const gapsOf = (line: Line): Box[] =>
  pairs(line.phrases).map(([a, b]) => ({ ...a, left: a.right, right: b.left }));
const covers = (phrase: Box, gap: Box): boolean => phrase.left < gap.left && phrase.right > gap.right;
const crosses = (line: Line, other: Line): number =>
  gapsOf(other).filter((gap) => line.phrases.some((phrase) => covers(phrase, gap))).length;

function linesUp(a: Box, b: Box, byRightEdge = true): boolean {
  const offsets = [a.left - b.left, centreX(a) - centreX(b), byRightEdge ? a.right - b.right : Infinity];
  return offsets.some((offset) => Math.abs(offset) < 0.8);
}

/** Whether a line has several cells. The number of a heading or a list item is not a cell. */
function hasCells(line: Line): boolean {
  const { phrases, text } = line;
  const isHeading = phrases.length === 2 && isBold(line) && /^\d+(?:\.\d+)* \D/.test(text);
  if (isHeading || isContentsEntry(text)) return false;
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
  const gaps = rows.slice(0, SAMPLE_ROWS).flatMap(gapsOf);
  const sample = rows.slice(0, SAMPLE_ROWS).flatMap((line) => line.phrases);
  const spans = (phrase: Phrase): boolean => {
    const inside = gaps.filter((gap) => covers(phrase, gap));
    return (
      inside.length > 0 && inside.length >= sample.filter((other) => covers(other, inside[0] as Box)).length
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
  const isCurrency = (column: Phrase[]): boolean => column.every(({ text }) => /^\p{Sc}$/u.test(text));
  const joined = splitWhere(columns, (before) => !isCurrency(before)).map((group) => group.flat());
  return joinHeaders(joined, rows[0]?.phrases ?? []);
}

/** A header that is aligned otherwise than its values may not overlap them. This joins the two into one column. */
function joinHeaders(columns: Phrase[][], header: Phrase[]): Box[] {
  const parts = columns.map((phrases) => {
    const box = bounds(phrases);
    const isHeaded = header.some((phrase) => overlapX(phrase, box) > 0);
    return {
      ...box,
      has: !isHeaded ? 'values' : phrases.every((phrase) => header.includes(phrase)) ? 'header' : 'both',
    };
  });
  const inTwos = (run: Box[]): Box[][] => splitWhere(run, (_before, _part, pair) => pair.length === 2);
  const spread = (groups: Box[][]): number => sum(groups, ([a, b]) => (a && b ? b.left - a.right : 0));
  return splitWhere(parts, (a, b) => a.has === b.has || a.has === 'both' || b.has === 'both').flatMap(
    (run) => {
      if (run.length % 2 === 0) return inTwos(run).map(bounds);
      // One is left over: the first column, which often has no header, or else the end that lies further off.
      const [lastAlone, firstAlone] = [inTwos(run), [run.slice(0, 1), ...inTwos(run.slice(1))]];
      const isLabels = run[0] === parts[0] && run[0]?.has === 'values';
      return (isLabels || spread(firstAlone) < spread(lastAlone) ? firstAlone : lastAlone).map(bounds);
    },
  );
}

/** The column that a phrase starts in, or else the nearest. */
function columnOf(phrase: Box, columns: Box[]): number {
  const within = columns.findIndex((column) => overlapX(column, phrase) > 0);
  return within >= 0 ? within : columns.indexOf(maxBy(columns, (column) => overlapX(column, phrase)) as Box);
}

function rowsIn(lines: Line[], columns: Box[], rules: Box[]): string[][] {
  // A cell that is full comes so close to the next that the two make one phrase.
  const startsCell = (before: Word, word: Word): boolean =>
    columns.some(
      ({ left, right }) =>
        before.right < left &&
        (Math.abs(word.left - left) < 0.5 || (isNumeric(word.text) && Math.abs(word.right - right) < 0.5)),
    );
  const tableLines = lines.map((line) => {
    const cells = line.phrases.flatMap(({ words }) => splitWhere(words, startsCell));
    const places = new Map(
      cells.flatMap((words) => words.map((word) => [word, columnOf(bounds(words), columns)] as const)),
    );
    return tableLine(line, columns.length, (word) => places.get(word) ?? 0);
  });
  return rowsOf(tableLines, rules);
}

/** Whether a line is set apart from the rows above it and does not line up with them, as the header of a new table. */
function startsAfresh(line: Line, above: Line[], afterGap: boolean): boolean {
  const isHeader = hasCells(line) && !line.phrases.some(({ text }) => isNumeric(text));
  if (!(afterGap || (isHeader && isBold(line)))) return false;
  // One row alone may be the upper part of a header, unless it has an amount in it.
  const rows = above.filter(hasCells);
  if (rows.length < 2 && !(isHeader && rows[0]?.phrases.some(({ text }) => AMOUNT.test(text)))) return false;
  const phrases = above.slice(-SAMPLE_ROWS).flatMap((row) => row.phrases);
  const hasColumn = (phrase: Phrase): boolean =>
    phrases.some(
      (other) =>
        linesUp(phrase, other) ||
        (isNumeric(phrase.text) && isNumeric(other.text) && overlapX(phrase, other) > 0),
    );
  const isIndented = !hasCells(line) && line.left < bounds(phrases).left + 3 * line.size;
  return !isIndented && share(line.phrases, hasColumn) < (isHeader && isBold(line) ? 0.8 : 0.5);
}

/**
 * What a line is to the table above it: a row, a `part` of a row such as wrapped text, an `aside` such as a
 * subheading that belongs to the table only if rows follow, or the `end`.
 */
function roleOf(line: Line, above: Line[]): 'row' | 'part' | 'aside' | 'end' {
  const gapBetween = (a: Line, b: Line): number => (b.top - a.bottom) / Math.min(a.size, b.size);
  const before = above.at(-1) as Line;
  const gap = gapBetween(before, line);
  const usualGap = above.length > 1 ? median(pairs(above).map(([a, b]) => gapBetween(a, b))) : gap;
  const fullest = maxBy(above, (row) => row.phrases.length) as Line;
  if (isTableLine(line) || gap > ROW_GAP || line.size > 1.25 * fullest.size) return 'end';
  if (startsAfresh(line, above, gap > usualGap + 0.3)) return 'end';
  if (hasCells(line)) {
    const clashes = crosses(line, fullest) + crosses(fullest, line);
    const setApart = gap > usualGap + 0.7 || !hasCells(before);
    return setApart && clashes > (gap > 0.8 ? 0 : 1) ? 'end' : 'row';
  }
  if (crosses(line, fullest) > 0) {
    const isSubheading =
      gap <= usualGap + 0.3 && hasCells(before) && !/[.:]$/.test(line.text) && line.words.length < 12;
    return isSubheading ? 'aside' : 'end';
  }
  // A cell that is centred beside a wrapped one lies between its lines.
  if (gap < -0.15) return 'part';
  const pastFirstColumn = line.left > (fullest.phrases[0]?.right ?? 0);
  const isWrapped = gap < 0.5 && /^\p{Ll}/u.test(line.text);
  return isWrapped || (pastFirstColumn && gap < Math.max(0, usualGap) + 0.8) ? 'part' : 'aside';
}

/** The lines from `start` on that may be one table. */
function candidateAt(lines: Line[], start: number): Line[] {
  let end = start + 1;
  let asides = 0;
  for (let at = end; at < lines.length && asides <= MAX_ASIDES; at++) {
    const role = roleOf(lines[at] as Line, lines.slice(start, at));
    if (role === 'end') break;
    if (role === 'aside') asides++;
    else if (role === 'row' || asides === 0) [end, asides] = [at + 1, 0];
  }
  return lines.slice(start, end);
}

/** Whether the gaps are too wide, or too well lined up, to be chance. */
function looksDeliberate(rows: Line[]): boolean {
  // In a narrow column of justified prose, a line of two or three words has very wide spaces.
  const { right } = bounds(rows);
  const isJustified = (row: Line): boolean =>
    right - row.right < 0.5 && row.phrases.slice(1).every(({ text }) => /^\p{Ll}/u.test(text));
  if (rows.every(isJustified) && new Set(rows.map((row) => row.words.at(-1)?.text.length)).size > 1)
    return false;
  if (share(rows, (row) => gapsOf(row).some((gap) => gap.right - gap.left > 2 * row.size)) > 0.6) return true;
  // Right edges count only for numbers, because justified lines all end at one edge.
  const follows = ([a, b]: [Line, Line]): boolean =>
    b.phrases
      .slice(1)
      .some((phrase) => a.phrases.slice(1).some((other) => linesUp(phrase, other, isNumeric(phrase.text))));
  return rows.length > 2 && share(pairs(rows), follows) >= 0.5;
}

/** Whether each phrase lies in one of the columns, and no two of a line share one. */
function fitColumns(lines: Line[], columns: Box[]): boolean {
  return lines.every(
    ({ phrases }) =>
      phrases.every((phrase) => columns.filter((column) => overlapX(column, phrase) > 0).length === 1) &&
      new Set(phrases.map((phrase) => columnOf(phrase, columns))).size === phrases.length,
  );
}

/** Whether a check box would share a cell with a text that stands apart from it, and so seem to belong to that. */
function misplacesBox(lines: Line[], columns: Box[]): boolean {
  return lines.some(({ phrases }) =>
    pairs(phrases).some(
      ([a, b]) =>
        /^\[[ x]\]$/.test(a.text) &&
        b.left - a.right > 3 * a.size &&
        columnOf(a, columns) === columnOf(b, columns),
    ),
  );
}

/**
 * The lines of a table that carries on from the page before, if `candidate` is that. A few lines may stand above it,
 * such as a heading, or the start of a cell that wraps, which is then taken in.
 */
function continuation(above: Line[], candidate: Line[], { columns }: Table): Line[] | undefined {
  const rows = candidate.filter(hasCells);
  const hasNumber = rows[0]?.phrases.some(({ text }) => isNumeric(text));
  if (!fitColumns(rows, columns) || (above.length > 0 && !hasNumber)) return undefined;
  const isWrapped = (line: Line, index: number): boolean =>
    fitColumns([line], columns) &&
    columnOf(line, columns) > 0 &&
    ((above[index + 1] ?? candidate[0]) as Line).top - line.bottom < 0.5 * line.size;
  return [...above.slice(above.findLastIndex((line, index) => !isWrapped(line, index)) + 1), ...candidate];
}

/**
 * Finds the tables among the lines of one column. One at the top keeps the columns of `unfinished`, which ended
 * the page before, if it fits them. So a column that is empty on this page is not lost.
 */
export function alignedTables(lines: Line[], rules: Box[], unfinished?: Table): AlignedTable[] {
  const tables: AlignedTable[] = [];
  for (let start = 0; start < lines.length; start++) {
    if (!hasCells(lines[start] as Line)) continue;
    const candidate = candidateAt(lines, start);
    const rows = candidate.filter(hasCells);
    const isAtTop = tables.length === 0 && start <= MAX_ASIDES;
    const carried = isAtTop && unfinished && continuation(lines.slice(0, start), candidate, unfinished);
    const isTable = rows.length > 1 && looksDeliberate(rows);
    const columns = carried ? unfinished.columns : isTable ? columnsOf(candidate) : [];
    if (columns.length < 2 || misplacesBox(rows, columns)) {
      // A table may still start further down. To try every line of a long run would take too long.
      start += Math.floor(candidate.length / 8);
      continue;
    }
    const own = carried || candidate;
    tables.push({ lines: own, columns, rows: rowsIn(own, columns, rules) });
    start += candidate.length - 1;
  }
  return tables;
}

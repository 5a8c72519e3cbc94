import { bounds, centreX, width } from '../base/geometry';
import { groupBy, maxBy, median, pairs, share, sortBy, splitWhere } from '../base/lists';
import {
  commonSize,
  isContentsEntry,
  isNumeric,
  isTableLine,
  linesOf,
  phraseOf,
  sectionsOf,
  type Line,
  type Phrase,
} from './lines';
import { isRightToLeft, UNSPACED } from './scripts';
import type { Word } from './words';

/** A gutter is the white strip between two columns of text. It lies at `x`, along these consecutive lines. */
interface Gutter {
  x: number;
  lines: Line[];
}

/** Text that fills this many lines on both sides of a gap is too long to be one row of a table. */
const COLUMN_LINES = 12;

const wordsIn = (lines: Line[]): Word[] => lines.flatMap((line) => line.words);

function isWordy({ words, text }: Phrase): boolean {
  return UNSPACED.test(text)
    ? text.length >= 8
    : words.filter((word) => /\p{L}/u.test(word.text)).length >= 3;
}

/** Whether most phrases fill the width with words, and many of them carry on a sentence. */
export function isProse(phrases: Phrase[]): boolean {
  const measure = width(bounds(phrases));
  const full = phrases.filter((phrase) => isWordy(phrase) && width(phrase) > 0.7 * measure);
  const carriesOn = ({ text }: Phrase): boolean => /^[\p{Ll}\p{Lo}]/u.test(text);
  return full.length >= 2 && full.length >= 0.4 * phrases.length && share(full, carriesOn) >= 0.3;
}

/** The words on the left and on the right of a gutter, for each line that has some there. */
function sidesOf({ x, lines }: Gutter): [Word[][], Word[][]] {
  const side = (left: boolean): Word[][] =>
    lines
      .map(({ words }) => words.filter((word) => centreX(word) < x === left))
      .filter((words) => words.length > 0);
  return [side(true), side(false)];
}

/** The phrases that face the gutter. Beyond a wide gap there may be a further column. */
function facing(gutter: Gutter): [Phrase[], Phrase[]] {
  const split = (words: Word[]): Word[][] => splitWhere(words, (a, b) => b.left - a.right > 1.4 * a.size);
  const [left, right] = sidesOf(gutter);
  return [
    left.map((words) => phraseOf(split(words).at(-1) ?? [])),
    right.map((words) => phraseOf(split(words)[0] ?? [])),
  ];
}

/** The share of the shorter side's lines that stand on the same baseline as a line of the other side. */
function pairedShare([left, right]: [Phrase[], Phrase[]]): number {
  const paired = left.filter((a) => right.some((b) => Math.abs(a.baseline - b.baseline) < 0.1 * a.size));
  return paired.length / Math.min(left.length, right.length);
}

/** Whether the file writes one side and then the other. It may put a little, such as a floated box, out of turn. */
function isWrittenInTurn({ x, lines }: Gutter): boolean {
  const written = sortBy(wordsIn(lines), (word) => word.order);
  return splitWhere(written, (a, b) => centreX(a) < x !== centreX(b) < x).length <= 4;
}

/** Whether two sides each keep their own line spacing, as an address does beside the details of an invoice. */
function areUnrelated(gutter: Gutter): boolean {
  const sides = facing(gutter);
  const [left = 0, right = 0] = sides.map((side) =>
    median(pairs(side).map(([a, b]) => b.baseline - a.baseline)),
  );
  return (
    Math.min(left, right) > 0 &&
    Math.abs(left - right) > 0.08 * left &&
    pairedShare(sides) <= 0.5 &&
    isWrittenInTurn(gutter)
  );
}

/** Whether the two sides of a gap are columns of text, and not those of a table. */
function areColumns(gutter: Gutter): boolean {
  const sides = facing(gutter);
  if (sides.every(isProse)) return true;
  if (!isWrittenInTurn(gutter)) return false;
  if (sides.every((side) => share(side, ({ text }) => isContentsEntry(text)) > 0.3)) return true;
  const isPaired = pairedShare(sides) > 0.9;
  const areWordy = sides.every((side) => share(side, isWordy) > 0.5);
  if (sides.some(isProse))
    return (
      gutter.lines.some(isTableLine) || areWordy || (!isPaired && sides.every((side) => side.length > 1))
    );
  if (sides.some((side) => side.length < 2 || share(side, ({ text }) => isNumeric(text)) > 0.7)) return false;
  const isOnlyGap = median(gutter.lines.map((line) => line.phrases.length)) <= 2;
  return isOnlyGap && (areWordy || pairedShare(sides) < 0.3 || gutter.lines.length > 3 * COLUMN_LINES);
}

/** The spaces of justified lines can line up by chance. A gutter is clearly wider than the other spaces of its lines. */
function standsOut({ x, lines }: Gutter): boolean {
  const isWide = ({ words }: Line): boolean => {
    const gaps = pairs(words).map(([a, b]) => ({
      size: b.left - a.right,
      isGutter: a.left < x && b.left > x,
    }));
    const space = median(gaps.map(({ size }) => size));
    return gaps.every(({ size, isGutter }) => !isGutter || gaps.length < 3 || size > 1.5 * space);
  };
  return share(lines, isWide) > 0.75;
}

/** Adds the lines by which the right side of a section is longer than its left. */
function withOverhang(section: Line[], { x, lines }: Gutter): Line[] {
  const rest = lines.slice(lines.indexOf(section.at(-1) as Line));
  const [overhang = []] = splitWhere(rest, (a, b) => b.left < x || b.top - a.bottom > b.size);
  return [...section, ...overhang.slice(1)];
}

/** The parts of a white strip that divide columns of text. */
function guttersAlong({ x, lines }: Gutter): Gutter[] {
  const hasBothSides = (lines: Line[]): boolean =>
    lines.some((line) => line.left < x) && lines.some((line) => line.right > x);
  const sections = sectionsOf(lines).filter(hasBothSides);
  if (sections[0] && areUnrelated({ x, lines: sections[0] }))
    return [{ x, lines: withOverhang(sections[0], { x, lines }) }];
  // A table is written row by row, so it falls into many short sections.
  const whole = sections.filter((section) => sections.length === 1 || section.length >= COLUMN_LINES);
  if (whole.length > 0) return whole.map((lines) => ({ x, lines })).filter(areColumns);
  // A few programs write columns line by line as well. Then only the text itself can tell.
  const lineByLine = sections.length >= 3 && sections.every((section) => section.length <= 2);
  const gutter = {
    x,
    lines: lines.slice(
      lines.indexOf(sections[0]?.[0] as Line),
      lines.indexOf(sections.at(-1)?.at(-1) as Line) + 1,
    ),
  };
  return lineByLine && standsOut(gutter) && facing(gutter).every(isProse) ? [gutter] : [];
}

function findGutter(lines: Line[]): Gutter | undefined {
  const words = wordsIn(lines);
  const em = commonSize(words);
  const rightToLeft = isRightToLeft(words);
  // A gutter runs beside an edge at which several lines start, after a space that is wider than most.
  const starts = lines.flatMap(({ words }) =>
    splitWhere(words, (a, b) => b.left - a.right > 0.7 * em).map((run) =>
      rightToLeft ? bounds(run).right + 0.4 * em : bounds(run).left - 0.4 * em,
    ),
  );
  const edges = [...groupBy(starts, (x) => Math.round(x / 2)).values()].filter((group) => group.length >= 2);
  const gutters = edges.map(median).flatMap((x) => {
    const crossing = new Set(
      lines.filter(({ words }) =>
        words.some((word) => word.left < x + 0.2 * em && word.right > x - 0.2 * em),
      ),
    );
    return splitWhere(lines, (a, b) => crossing.has(a) || crossing.has(b))
      .filter((run) => run.length >= 2)
      .flatMap((run) => guttersAlong({ x, lines: run }));
  });
  return maxBy(gutters, (gutter) => gutter.lines.length);
}

/** Divides words into regions that are each read from top to bottom, and gives those in reading order. */
export function regionsOf(words: Word[]): Line[][] {
  const lines = linesOf(words);
  const gutter = findGutter(lines);
  if (!gutter) return lines.length > 0 ? [lines] : [];
  const start = lines.indexOf(gutter.lines[0] as Line);
  const columns = sidesOf(gutter).map((side) => side.flat());
  if (isRightToLeft(words)) columns.reverse();
  const [above, below] = [lines.slice(0, start), lines.slice(start + gutter.lines.length)];
  return [wordsIn(above), ...columns, wordsIn(below)].flatMap(regionsOf);
}

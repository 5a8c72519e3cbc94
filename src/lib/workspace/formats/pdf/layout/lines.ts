import { bounds, height, overlapY, width, type Box } from '../base/geometry';
import { groupBy, maxBy, median, pairs, share, sortBy, splitWhere, sum } from '../base/lists';
import { basesOf } from './indices';
import { isOverprint, type Word } from './words';

/** Words side by side, from left to right. */
export interface Phrase extends Box {
  words: Word[];
  /** Its plain text, which serves to judge the layout. The Markdown comes from `inline.ts`. */
  text: string;
  baseline: number;
  size: number;
}

/** All the words at one height, raised and lowered ones included. Wide gaps divide it into phrases. */
export interface Line extends Phrase {
  phrases: Phrase[];
}

/** A part of the page that is written out as one piece: a paragraph, a table or a note. */
export interface Block extends Box {
  markdown: string;
}

export const BULLET = /^[•◦▪▫■●○‣⁃∙·➢➤►▸❖◆]$/u;
const LIST_MARKER = /^(?:[-–*o]|\[[ x]\]|\[\d+\]|\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)]|\d+(?:\.\d+)+\.)$/i;

export const isListMarker = (text: string): boolean => BULLET.test(text) || LIST_MARKER.test(text);

/** Whether a text is an amount, a date or the like: it has digits, and no more letters than a unit or a month. */
export const isNumeric = (text: string): boolean => /\d/.test(text) && !/(?:\p{L}\P{L}*){4}/u.test(text);

/** Whether a text is an entry of a table of contents or an index: a row of dots, and then pages. */
export const isContentsEntry = (text: string): boolean => /(?:\. ?){4}(?:[\divx]+, )*[\divx]+$/.test(text);

/** The size of most of the text. */
export function commonSize(words: Word[]): number {
  const sorted = sortBy(words, (word) => word.size);
  let rest = sum(words, (word) => word.glyphs.length) / 2;
  return sorted.find((word) => (rest -= word.glyphs.length) < 0)?.size ?? 10;
}

export const isBold = ({ words }: Phrase): boolean => share(words, (word) => !!word.glyphs[0]?.bold) > 0.9;

export function phraseOf(words: Word[]): Phrase {
  const size = commonSize(words);
  const baseline = median(words.filter((word) => word.size === size).map((word) => word.baseline));
  const { left, top, right, bottom } = bounds(words);
  return { left, top, right, bottom, baseline, size, words, text: words.map(({ text }) => text).join(' ') };
}

function phrasesOf({ words, size }: Phrase): Phrase[] {
  // Justified prose stretches all of its spaces, so there a gap must also stand out among the others.
  const isProse = words.length > 2 && share(words, ({ text }) => /^\p{Ll}/u.test(text)) > 0.5;
  const gaps = isProse ? pairs(words).map(([a, b]) => b.left - a.right) : [];
  const space = median(gaps);
  const isEven =
    gaps.every((gap) => Math.abs(gap - space) < 0.03 * space) &&
    words.slice(1).every((word) => !word.unspaced);
  const stretched = isEven || (words.length > 3 && space < 1.5 * size) ? 2.2 * space : 0;
  return splitWhere(words, (a, b) => {
    const gap = b.left - a.right;
    // In a typewriter's font, a plain space is as wide as a digit.
    const isSpace = b.glyphs[0]?.afterSpace || Math.abs(gap - width(b) / b.glyphs.length) < 0.02 * size;
    const twoNumbers = gap > 0.45 * size && !isSpace && isNumeric(a.text) && isNumeric(b.text);
    return twoNumbers || gap > (b.unspaced ? 0.36 * size : Math.max(stretched, 0.85 * size));
  }).map(phraseOf);
}

function lineOf(words: Word[]): Line {
  const sorted = sortBy(words, (word) => word.left);
  const line = phraseOf(
    sorted.filter((word, index) => !index || !isOverprint(sorted[index - 1] as Word, word)),
  );
  return { ...line, phrases: phrasesOf(line) };
}

/** Gathers words into lines, from top to bottom. A table is a line of its own. */
export function linesOf(words: Word[]): Line[] {
  const printed = words.filter((word) => !word.table);
  const bases = basesOf(printed);
  const indices = groupBy([...bases.keys()], (word) => bases.get(word));
  const withIndices = (word: Word): Word[] => [word, ...(indices.get(word) ?? []).flatMap(withIndices)];
  const levels = splitWhere(
    sortBy(
      printed.filter((word) => !bases.has(word)),
      (word) => word.baseline,
    ),
    (_, word, [first = word]) => word.baseline - first.baseline > 0.1 * Math.min(word.size, first.size),
  );
  // The baselines with the most text start the lines, and each of the others joins the line that it overlaps most.
  const lines: { core: Box; levels: Word[][] }[] = [];
  for (const level of sortBy(levels, (level) => -sum(level, width))) {
    const core = maxBy(level, (word) => word.glyphs.length) as Word;
    const fit = (other: Box): number =>
      height(other) > 3 * height(core) ? 0 : overlapY(core, other) / Math.min(height(core), height(other));
    const line = maxBy(lines, (line) => fit(line.core));
    if (line && fit(line.core) > 0.45) line.levels.push(level);
    else lines.push({ core, levels: [level] });
  }
  const tables = words.filter((word) => word.table).map((table) => [table]);
  return sortBy(
    [...lines.map(({ levels }) => levels.flat().flatMap(withIndices)), ...tables].map(lineOf),
    (line) => line.baseline,
  );
}

export const isTableLine = (line: Line): boolean => !!line.words[0]?.table;

/** Cuts lines wherever the file has written all that is above before anything that is below. */
export function sectionsOf(lines: Line[]): Line[][] {
  const firstBelow = new Map<Line, number>();
  let first = Infinity;
  for (const line of lines.toReversed()) {
    for (const { order } of line.words) first = Math.min(first, order);
    firstBelow.set(line, first);
  }
  let lastAbove = -Infinity;
  return splitWhere(lines, (before, line) => {
    for (const { order } of before.words) lastAbove = Math.max(lastAbove, order);
    return lastAbove < (firstBelow.get(line) ?? 0);
  });
}

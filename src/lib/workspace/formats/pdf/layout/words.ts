import { bounds, centreX, overlapX, turn, width, type Box } from '../base/geometry';
import { pairs, share, splitWhere } from '../base/lists';
import type { Glyph } from '../content/types';
import { RIGHT_TO_LEFT, UNSPACED } from './scripts';

/** Glyphs that follow each other on one baseline, both in the file and on the page. */
export interface Word extends Box {
  text: string;
  glyphs: Glyph[];
  baseline: number;
  size: number;
  /** Its place in the file. Most programs write a column, or a cell of a table, whole before they start the next. */
  order: number;
  /** Whether it lacks the space character that this page puts between words, as the first word of a cell does. */
  unspaced?: boolean;
  /** The ruled table that it stands for, so that the table takes its place in the reading order. */
  table?: Table;
}

export interface Table {
  columns: Box[];
  /** The Markdown of each cell. */
  rows: string[][];
}

/** Accents that TeX draws as glyphs of their own, with the combining marks that they stand for. */
const ACCENTS = new Map(
  [...'`´ˆ˜¯˘˙¨˚˝ˇ¸˛'].map((accent, index) => [
    accent,
    '\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328'.charAt(index),
  ]),
);

/** Whether a reader sees a space between two neighbours on a line. */
export function spaceBetween(a: Glyph, b: Glyph): boolean {
  const size = Math.max(a.size, b.size);
  const gap = (b.left - a.right) / size;
  // Digits that do not sit exactly side by side are two numbers.
  if (/\d$/.test(a.text) && /^\d/.test(b.text) && Math.abs(gap) > 0.11) return true;
  if (b.afterSpace && gap > 0.02) return true;
  return gap > 0.14 && (gap > 0.5 || !UNSPACED.test(a.text + b.text));
}

/** The glyph on which an accent or a vowel mark sits, if it is one. */
function baseOf(mark: Glyph, before?: Glyph, after?: Glyph): Glyph | undefined {
  const near = (base?: Glyph): base is Glyph =>
    !!base &&
    /^\p{L}/u.test(base.text) &&
    !ACCENTS.has(base.text) &&
    Math.abs(base.baseline - mark.baseline) < base.size;
  const under = (base?: Glyph): boolean =>
    near(base) && centreX(mark) >= base.left - 0.1 && centreX(mark) < base.right - 0.1;
  if (ACCENTS.has(mark.text)) return [after, before].find(under);
  if (!/^\p{Mn}+$/u.test(mark.text)) return undefined;
  if (after && RIGHT_TO_LEFT.test(after.text) && under(after)) return after;
  return near(before) ? before : undefined;
}

/** Joins accents to their letters, drops glyphs that are printed twice to look bold, and shrinks drop capitals. */
function tidy(glyphs: Glyph[]): Glyph[] {
  const kept: Glyph[] = [];
  for (const [index, glyph] of glyphs.entries()) {
    const [before, after] = [kept.at(-1), glyphs[index + 1]];
    const base = glyph.text < '`' ? undefined : baseOf(glyph, before, after);
    if (base) {
      const mark = ACCENTS.get(glyph.text) ?? glyph.text;
      base.text = (base.text.replace('ı', 'i') + mark).normalize('NFC');
      base.afterSpace ||= base === after && glyph.afterSpace;
    } else if (after && isDropCapital(glyph, after)) {
      kept.push({ ...after, text: glyph.text, left: glyph.left, right: after.left });
    } else if (!before || !isOverprint(before, glyph)) kept.push(glyph);
  }
  return kept;
}

function isDropCapital(glyph: Glyph, after: Glyph): boolean {
  const beside = Math.abs(after.left - glyph.right) < after.size && after.baseline > glyph.top;
  return (
    glyph.baseline - after.baseline > after.size &&
    glyph.size > 2 * after.size &&
    beside &&
    /\p{Lu}/u.test(glyph.text)
  );
}

export function isOverprint(a: Glyph | Word, b: Glyph | Word): boolean {
  return (
    a.text === b.text && Math.abs(a.baseline - b.baseline) < 0.15 * a.size && overlapX(a, b) > 0.7 * width(a)
  );
}

function wordOf(glyphs: Glyph[], order: number): Word {
  const { baseline, size } = glyphs[0] as Glyph;
  const { left, top, right, bottom } = bounds(glyphs);
  return {
    left,
    top,
    right,
    bottom,
    baseline,
    size,
    order,
    glyphs,
    text: glyphs.map(({ text }) => text).join(''),
  };
}

/** The words of glyphs that all have one angle. */
export function wordsOf(glyphs: Glyph[]): Word[] {
  const words = splitWhere(
    tidy(glyphs),
    (a, b) =>
      Math.abs(a.baseline - b.baseline) > 0.1 * a.size ||
      Math.abs(a.size - b.size) > 0.1 * a.size ||
      Math.abs(b.left - a.right) > 0.3 * a.size ||
      spaceBetween(a, b),
  ).map(wordOf);
  const hasSpace = (word: Word): boolean => !!word.glyphs[0]?.afterSpace;
  if (share(words, hasSpace) > 0.1)
    for (const [before, word] of pairs(words))
      word.unspaced = !hasSpace(word) || Math.abs(word.baseline - before.baseline) > 0.5 * word.size;
  return words;
}

/** A word for text that the page does not draw as it stands, such as the value of a form field. */
export function standIn(text: string, box: Box, like: Pick<Word, 'baseline' | 'size' | 'order'>): Word {
  const { baseline, size, order } = like;
  const place = {
    left: box.left,
    right: box.right,
    top: baseline - 0.75 * size,
    bottom: baseline + 0.2 * size,
  };
  return wordOf([{ ...place, text, baseline, size, angle: 0, afterSpace: true }], order);
}

/** Where a glyph lies on the page as it is shown. */
export function placeOf(glyph: Glyph): Box {
  return turn(glyph, -glyph.angle);
}

/** Estimates a table's columns, for the formats whose fonts are on the reader's device and cannot be measured. */
import type { Inline, Table } from '$lib/markdown/nodes';
import { plainText } from '$lib/markdown/words';
import { nodesIn } from './nodes-in';
import { LONGEST_WORD, SMALLEST_PICTURE, sum, type Extent } from './table-fit';

/** Each of these may end a line, so it counts as a word. */
const WIDE_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
/** In ems: the widest character of each group in bold Arial. */
const WIDTHS: [RegExp, number][] = [
  [/[ .,'/ijlI]/, 0.28],
  [/[-:;!()[\]frt]/, 0.39],
  [/[\d$€£¥acekszvxy]/, 0.56],
  [/[MW%mw@]/, 0.98],
  [/\p{Lu}/u, 0.78],
  [/\p{M}/u, 0],
  [/[\p{L}+−±<=>]/u, 0.62],
];
const CODE_WIDTH = 0.61;
/** In ems. It allows for rounding, and for the line between two cells. */
const SLACK = 0.15;
const NOTE_MARK = 1;
const PICTURE = 14;
const LONGEST_LINE = 40;

function widthOf(word: string, least: number): number {
  const widths = Array.from(word, (each) => WIDTHS.find(([group]) => group.test(each))?.[1] ?? 1);
  return sum(widths.map((width) => Math.max(width, least)));
}

function extentOf(cell: Inline[]): Extent {
  const kinds = Array.from(nodesIn(cell), ({ kind }) => kind);
  const narrowest = kinds.includes('code') ? CODE_WIDTH : 0;
  const extra = SLACK + NOTE_MARK * kinds.filter((kind) => kind === 'footnote-link').length;
  const words = plainText(cell)
    .replace(WIDE_CHARACTER, 'M ')
    .split(/[ \t\n]/);
  const widths = words.map((word) => widthOf(word, narrowest));
  const word = widths.reduce((longest, width) => Math.max(longest, width), 1);
  const line = sum(widths) + (words.length - 1) * widthOf(' ', narrowest);
  const hasPicture = kinds.some((kind) => kind.endsWith('-image'));
  return {
    least: Math.min(Math.max(word, hasPicture ? SMALLEST_PICTURE : 0) + extra, LONGEST_WORD),
    most: Math.min(Math.max(word, line, hasPicture ? PICTURE : 0) + extra, LONGEST_LINE),
  };
}

export function estimateColumns({ header, rows }: Table): (Extent & { index: number })[] {
  return header.map((_, index) => {
    const cells = [header, ...rows].map((row) => extentOf(row[index] ?? []));
    const widest = (key: keyof Extent): number =>
      cells.reduce((width, cell) => Math.max(width, cell[key]), 0);
    return { index, least: widest('least'), most: widest('most') };
  });
}

/** Cuts a line into the pieces that are drawn. */
import type { Span } from '$lib/markdown/highlight';
import type { Range } from './rows';

export interface Piece extends Span {
  /** It is part of a changed word. */
  changed?: boolean;
  /** It is spaces or tabs that the reader should see. */
  blank?: boolean;
  /** For a character that has no shape, or passes for a space: the name to draw in its place. */
  symbol?: string;
}

/** These are always named, since they can hide or reorder code. */
const DECEPTIVE = /[^\P{Cc}\t]|[\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/u;
/** These are at home in emoji and in some languages, so they are named only in a changed word or amid ASCII. */
const UNSEEN = /\p{Default_Ignorable_Code_Point}|[^\P{Zs} ]/u;
const SPECIAL = new RegExp(`${DECEPTIVE.source}|${UNSEEN.source}`, 'gu');
const NAMES: Record<string, string> = { '\r': 'CR', '\ufeff': 'BOM', '\u00a0': 'NBSP' };
/** Naming more than this in one line would hold up the page. */
const MAX_SYMBOLS = 500;

/** `spans` together are the line's text. `words` are its changed words, and are missing for an unchanged line. */
export function piecesOf(spans: Span[], words?: Range[]): Piece[] {
  const line = spans.map(({ text }) => text).join('');
  const isIn = (ranges: Range[], at: number): boolean => ranges.some(([from, to]) => from <= at && at < to);
  const blanks = words ? blanksIn(line, words) : [];
  const symbols: Range[] = [];
  for (const { 0: character, index } of line.matchAll(SPECIAL)) {
    const followsPlain = /^[ -~]?$/.test(line[index - 1] ?? '') || symbols.at(-1)?.[1] === index;
    const isSuspect = words && (followsPlain || isIn(words, index));
    if (isSuspect || DECEPTIVE.test(character)) symbols.push([index, index + character.length]);
    if (symbols.length === MAX_SYMBOLS) break;
  }

  const cuts = [...new Set([...(words ?? []), ...blanks, ...symbols].flat())].sort((a, b) => a - b);
  let at = 0;
  return spans.flatMap(({ text: { length }, style }) =>
    [...cuts.filter((cut) => cut > at && cut < at + length), at + length].map((end) => {
      const [start, text] = [at, line.slice(at, end)];
      at = end;
      const symbol = isIn(symbols, start) ? nameOf(text) : undefined;
      return { text, style, symbol, changed: isIn(words ?? [], start), blank: isIn(blanks, start) };
    }),
  );
}

/** Changes that are only spaces and tabs, and those at the end of a line. */
function blanksIn(line: string, words: Range[]): Range[] {
  let end = line.length;
  while (line[end - 1] === ' ' || line[end - 1] === '\t') end--;
  return [...words.filter(([from, to]) => /^[ \t]+$/.test(line.slice(from, to))), [end, line.length]];
}

function nameOf(character: string): string {
  return NAMES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

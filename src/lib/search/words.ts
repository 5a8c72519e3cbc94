const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const UNSPACED_SCRIPT = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;

const MAX_TERM_LENGTH = 32;
const WORDS = new RegExp(`${LETTER}+`, 'gu');
const SPACED_LETTER = `(?!${UNSPACED_SCRIPT})${LETTER}`;
const INSIDE_WORD = new RegExp(`(?<=${SPACED_LETTER})(?=${SPACED_LETTER})`, 'uy');
const GAP = /[^\p{L}\p{N}\p{M}]*/uy;
const UNSPACED = new RegExp(UNSPACED_SCRIPT, 'u');
const UNSPACED_RUNS = new RegExp(`(${UNSPACED_SCRIPT}+)`, 'u');

/** Whether the text has a script that is written without spaces between words, such as Chinese, Japanese or Thai. */
export function isUnspaced(word: string): boolean {
  return UNSPACED.test(word);
}

/** Whether a word can begin or end here. In a script without spaces, it can anywhere. */
export function isWordEdge(folded: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  return !INSIDE_WORD.test(folded);
}

/** The place of the next letter or digit. */
export function skipGap(folded: string, at: number): number {
  GAP.lastIndex = at;
  return at + (GAP.exec(folded)?.[0].length ?? 0);
}

/** The words of folded text. A run of Chinese, Japanese or Thai counts as one. */
export function wordsOf(folded: string): string[] {
  const words = folded.match(WORDS) ?? [];
  return isUnspaced(folded) ? words.flatMap((word) => word.split(UNSPACED_RUNS)).filter(Boolean) : words;
}

/** The index terms of a word: the word itself, or in a script without spaces, each pair of adjacent characters. */
export function termsOf(word: string): string[] {
  if (!isUnspaced(word)) return [word.slice(0, MAX_TERM_LENGTH)];
  return Array.from(word).map((character, at, all) => character + (all[at + 1] ?? ''));
}

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const UNSPACED_SCRIPT = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;

/** Patterns for a letter of a script that puts spaces between words, and for what lies between words. */
export const SPACED_LETTER = `(?:[a-z0-9]|(?![\\0-\\x7f]|${UNSPACED_SCRIPT})${LETTER})`;
export const SEPARATOR = String.raw`[^\p{L}\p{N}\p{M}]`;

const LONGEST_TERM = 32;
const WORDS = new RegExp(`${LETTER}+`, 'gu');
const UNSPACED = new RegExp(UNSPACED_SCRIPT, 'u');
const UNSPACED_RUNS = new RegExp(`(${UNSPACED_SCRIPT}+)`, 'u');

export function isUnspaced(word: string): boolean {
  return UNSPACED.test(word);
}

/** The words of folded text. A run of Chinese, Japanese or Thai counts as one. */
export function wordsOf(folded: string): string[] {
  const words = folded.match(WORDS) ?? [];
  return isUnspaced(folded) ? words.flatMap((word) => word.split(UNSPACED_RUNS)).filter(Boolean) : words;
}

/** What a word is filed under: itself, or in an unspaced script each character together with the next. */
export function termsOf(word: string): string[] {
  if (!isUnspaced(word)) return [word.slice(0, LONGEST_TERM)];
  return Array.from(word).map((character, at, all) => character + (all[at + 1] ?? ''));
}

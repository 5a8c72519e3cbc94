/** Scripts that put no spaces between words, and so none between lines. */
export const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\uff01-\uff60]/u;
export const RIGHT_TO_LEFT = /(?=\p{L})[\p{scx=Hebrew}\p{scx=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;

const LETTER = /\p{L}/u;
const DIGIT = /\p{Nd}/u;
const MIRRORED: Record<string, string> = { '(': ')', ')': '(', '[': ']', ']': '[', '{': '}', '}': '{' };

interface Text {
  text: string;
}

/** Whether most of the letters belong to a script that is written from right to left. */
export function isRightToLeft(pieces: Text[]): boolean {
  const count = (pattern: RegExp): number => pieces.filter(({ text }) => pattern.test(text)).length;
  const rightToLeft = count(RIGHT_TO_LEFT);
  return rightToLeft > 0 && 2 * rightToLeft >= count(LETTER);
}

/** Reverses each stretch that a pattern finds in `kinds`, which has one letter for each item. */
function reverseMatches<T>(items: T[], kinds: string, pattern: RegExp): T[] {
  const result = [...items];
  for (const { 0: match, index } of kinds.matchAll(pattern))
    for (let at = 0; at < match.length; at++) result[index + at] = items[index + match.length - 1 - at] as T;
  return result;
}

function kindOf({ text }: Text): string {
  if (RIGHT_TO_LEFT.test(text)) return 'R';
  if (LETTER.test(text)) return 'L';
  if (DIGIT.test(text)) return '0';
  return /[.,:/-]/.test(text) ? '.' : /[%$€£₪]/.test(text) ? '%' : ' ';
}

/**
 * Puts the characters of a line, given from left to right, in the order in which they are read. Numbers and Latin
 * words keep their direction inside Hebrew or Arabic.
 */
export function readingOrder<T extends Text>(characters: T[]): T[] {
  if (!characters.some(({ text }) => RIGHT_TO_LEFT.test(text))) return characters;
  const kinds = characters.map(kindOf).join('');
  const ordered = isRightToLeft(characters)
    ? reverseMatches(characters, kinds, /0*L(?:[^R]*L)?(?:[ .]?0+)*|%?0+(?:\.0+)*%?/g).reverse()
    : reverseMatches(
        reverseMatches(characters, kinds, /(?<=R[^L]*)0+(?:\.0+)*(?=[^L]*R)/g),
        kinds,
        /R(?:[^L]*R)?/g,
      );
  // Some files name a bracket by its shape and others by its meaning. A closing one that comes first shows which.
  const brackets = ordered.filter(({ text }) => Object.hasOwn(MIRRORED, text)).map(({ text }) => text);
  if (!/^[)\]}].*[([{]$/.test(brackets.join(''))) return ordered;
  return ordered.map((character) => ({ ...character, text: MIRRORED[character.text] ?? character.text }));
}

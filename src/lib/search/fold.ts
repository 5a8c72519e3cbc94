/** Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. Other scripts' marks make different letters. */
const ACCENTS = /[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0655]/g;
/** Letters that Unicode does not take apart. */
const BASE_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
const SPECIAL = new RegExp(`[${Object.keys(BASE_LETTERS).join('')}]`, 'g');

export interface Span {
  from: number;
  to: number;
}

/** Folds text for comparison, by removing differences of case, accents and character width. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(SPECIAL, (letter) => BASE_LETTERS[letter] ?? letter);
}

/** Maps spans of the folded text, given in order, to spans of the original text. */
export function* unfold(text: string, spans: Iterable<Span>): Generator<Span, undefined> {
  let at = 0;
  let foldedAt = 0;
  // Folding changes lengths, so both texts are walked in step. A character that folds into several is taken whole.
  function advance(offset: number, roundUp: boolean): number {
    while (at < text.length) {
      const code = text.codePointAt(at) ?? 0;
      const length = code < 0x80 ? 1 : fold(String.fromCodePoint(code)).length;
      if (foldedAt + length > offset && !(roundUp && foldedAt < offset)) break;
      at += code > 0xffff ? 2 : 1;
      foldedAt += length;
    }
    return at;
  }
  for (const { from, to } of spans) {
    const span = { from: advance(from, false), to: advance(to, true) };
    if (span.to > span.from) yield span;
  }
}

/** Matches a global pattern against the folded text, and returns the matches as spans of the original text. */
export function matchSpans(text: string, pattern: RegExp): Iterable<Span> {
  const matches = [...fold(text).matchAll(pattern)];
  return unfold(
    text,
    matches.map(({ index, 0: found }) => ({ from: index, to: index + found.length })),
  );
}

/**
 * A hyphen at the end of a line may belong to the word, as in "well-known", or only break it, as in "or-chard". The
 * page does not say which, so the layout leaves a mark there, and the rest of the document decides.
 */

/** A noncharacter, which no text has. */
export const LINE_END_HYPHEN = '\uffff';

const WORD = /\p{L}+(?:[-‐\uffff]\p{L}+)*/gu;
/** A hyphen before one of these stands for a part that two words share, as in "pre- and post-war". */
const CONJUNCTION = /^(?:and|or|und|oder)$/;

/** Replaces each mark with a hyphen or with nothing. In doubt the hyphen stays, unless the document hyphenates words. */
export function resolveHyphens(pages: string[]): string[] {
  if (!pages.some((page) => page.includes(LINE_END_HYPHEN))) return pages;
  const words = new Set(pages.flatMap((page) => page.toLowerCase().replaceAll('‐', '-').match(WORD) ?? []));
  const has = (word: string): boolean => words.has(word.toLowerCase());
  const hyphenates = [...words].some(
    (word) => word.includes(LINE_END_HYPHEN) && has(word.replaceAll(LINE_END_HYPHEN, '')),
  );

  function resolve(word: string): string {
    const parts = word.split(LINE_END_HYPHEN);
    if (parts.length === 1) return word;
    const [joined, compound] = [parts.join(''), parts.join('-')];
    if (has(compound)) return compound;
    if (has(joined)) return joined;
    if (CONJUNCTION.test(parts[1] ?? '')) return parts.join('- ');
    return hyphenates && !parts.every((part) => part.length > 2 && has(part)) ? joined : compound;
  }

  return pages.map((page) => page.replace(WORD, resolve));
}

import { fold } from './fold';
import { isUnspaced, SEPARATOR, SPACED_LETTER, termsOf, wordsOf } from './words';

export interface Term {
  text: string;
  /** Longer terms that begin with it count too. */
  prefix: boolean;
}

export interface Query {
  /** What the index is asked for. Text that has them all may still have them in another order. */
  terms: Term[];
  /** One for each word or phrase. Folded text that matches them all is a result. */
  patterns: RegExp[];
}

/** A phrase whose quote is still open counts as one, so that results hold steady while it is typed. */
const PARTS = /["“”„「]([^"“”„」]*)(["“”」]?)|[^\s"“”„「]+/g;

/** The folded words and quoted phrases of a query. `whole` says that a closing quote ends one. */
export function partsOf(text: string): { text: string; whole: boolean }[] {
  return [...fold(text).matchAll(PARTS)]
    .map(([word, phrase, closed]) => ({ text: (phrase ?? word).trim(), whole: !!closed }))
    .filter((part) => part.text);
}

/** Words joined by punctuation, as in `app.py`, are a phrase too. */
export function parseQuery(text: string): Query {
  const query: Query = { terms: [], patterns: [] };
  for (const part of partsOf(text)) {
    const words = wordsOf(part.text);
    if (words.length === 0) continue;
    query.patterns.push(patternOf(words, part.whole));
    query.terms.push(...words.flatMap((word, at) => wanted(word, !part.whole && at === words.length - 1)));
  }
  return query;
}

function wanted(word: string, prefix: boolean): Term[] {
  const terms = termsOf(word);
  if (!isUnspaced(word) || terms.length === 1)
    return terms.map((text) => ({ text, prefix: prefix || isUnspaced(word) }));
  // The last character stands alone only where a run ends.
  return terms.slice(0, -1).map((text) => ({ text, prefix: false }));
}

function patternOf(words: string[], whole: boolean): RegExp {
  const pieces = words.map((word, at) => {
    if (isUnspaced(word)) return word;
    const open = !whole && at === words.length - 1;
    return `${word}(?<!${SPACED_LETTER}${word})${open ? '' : `(?!${SPACED_LETTER})`}`;
  });
  return new RegExp(pieces.join(`${SEPARATOR}*`), 'gu');
}

/** For Find: the characters as typed, anywhere in a word. Markdown's emphasis may lie around a space. */
export function literalPattern(text: string): RegExp | undefined {
  const words = fold(text).trim().split(/\s+/);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return words[0] ? new RegExp(escaped.join('[*_`~]{0,3}\\s+[*_`~]{0,3}'), 'g') : undefined;
}

import { fold, type Span } from './fold';
import { isUnspaced, isWordEdge, skipGap, termsOf, wordsOf } from './words';

export interface Term {
  text: string;
  /** Longer terms that begin with it count too. */
  prefix: boolean;
}

/** One word, or several in a row. Unless it is `whole`, the last may go on. */
interface Phrase {
  words: string[];
  whole: boolean;
}

export interface Query {
  /** What the index is asked for. Text that has them all may still have them in another order. */
  terms: Term[];
  /** Text that has them all is a result. */
  phrases: Phrase[];
}

/** A phrase whose quote is still open counts as one, so that results hold steady while it is typed. */
const QUERY_PART = /["“”„「]([^"“”„」]*)(["“”」]?)|[^\s"“”„「]+/g;

/** The folded words and quoted phrases of a query. `whole` says that a closing quote ends one. */
export function splitQuery(text: string): { text: string; whole: boolean }[] {
  return [...fold(text).matchAll(QUERY_PART)]
    .map(([word, phrase, closed]) => ({ text: (phrase ?? word).trim(), whole: !!closed }))
    .filter((part) => part.text);
}

/** Words joined by punctuation, as in `app.py`, are a phrase too. */
export function parseQuery(text: string): Query {
  const query: Query = { terms: [], phrases: [] };
  for (const part of splitQuery(text)) {
    const words = wordsOf(part.text);
    if (words.length === 0) continue;
    query.phrases.push({ words, whole: part.whole });
    query.terms.push(
      ...words.flatMap((word, at) => termsToLookUp(word, !part.whole && at === words.length - 1)),
    );
  }
  return query;
}

function termsToLookUp(word: string, prefix: boolean): Term[] {
  const terms = termsOf(word);
  if (!isUnspaced(word) || terms.length === 1)
    return terms.map((text) => ({ text, prefix: prefix || isUnspaced(word) }));
  // The last character stands alone only where a run ends.
  return terms.slice(0, -1).map((text) => ({ text, prefix: false }));
}

/** Where folded text has a phrase. A pattern with Unicode classes would take longer to compile than the search to run. */
export function occurrencesOf({ words, whole }: Phrase, folded: string): Span[] {
  function endFrom(start: number): number | undefined {
    let at = start;
    for (const word of words) {
      at = skipGap(folded, at);
      if (!folded.startsWith(word, at) || !isWordEdge(folded, at)) return undefined;
      at += word.length;
    }
    return whole && !isWordEdge(folded, at) ? undefined : at;
  }
  const [first = ''] = words;
  const spans: Span[] = [];
  for (let from = folded.indexOf(first); from >= 0; from = folded.indexOf(first, from + first.length)) {
    const to = endFrom(from);
    if (to !== undefined) spans.push({ from, to });
  }
  return spans;
}

/** For Find: the characters as typed, anywhere in a word. Markdown's emphasis may lie around a space. */
export function literalPattern(text: string): RegExp | undefined {
  const words = fold(text).trim().split(/\s+/);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return words[0] ? new RegExp(escaped.join('[*_`~]{0,3}\\s+[*_`~]{0,3}'), 'g') : undefined;
}

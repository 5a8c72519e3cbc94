import { fold, type Span } from './fold';
import { isUnspaced, isWordEdge, skipGap, termsOf, wordsOf } from './words';

export interface Term {
  text: string;
  /** Longer terms that begin with it count too. */
  prefix: boolean;
}

/** One word, or several in a row. Unless it is `whole`, the last word also matches longer words that begin with it. */
interface Phrase {
  words: string[];
  whole: boolean;
}

export interface Query {
  /**
   * The terms to look up in the index. A passage that has them all is only a candidate, since their order is not
   * indexed.
   */
  terms: Term[];
  /** A candidate is a result if its text contains all of these. */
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
  // The last character is indexed alone only at the end of a run, and the text may continue after it, so it is left
  // out.
  return terms.slice(0, -1).map((text) => ({ text, prefix: false }));
}

/**
 * Finds a phrase in folded text. It uses no regular expression, because one with Unicode classes takes longer to
 * compile than this takes to run.
 */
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

/**
 * The pattern for Find, which matches the typed characters anywhere in a word, and allows Markdown's emphasis marks
 * around a space.
 */
export function literalPattern(text: string): RegExp | undefined {
  const words = fold(text).trim().split(/\s+/);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return words[0] ? new RegExp(escaped.join('[*_`~]{0,3}\\s+[*_`~]{0,3}'), 'g') : undefined;
}

import { newId } from '$lib/base/ids';
import { fold } from './fold';
import { sizeOf, type Page } from './pages';
import type { Term } from './query';
import { termsOf, wordsOf } from './words';

/** The inverted index of a batch of pages, as one row that never changes. Its passages are numbered in order. */
export interface Segment {
  id: string;
  size: number;
  docs: string[];
  pages: { id: string; doc: string; count: number }[];
  /** The length in words and the time of each passage. */
  lengths: Uint32Array;
  times: Float64Array;
  /** All terms in order, end to end. Term `n` runs from `termStarts[n]` to `termStarts[n + 1]`. */
  terms: string;
  termStarts: Uint32Array;
  /** Term `n` has the postings from `postingStarts[n]` to the next: a passage, and how often it has the term. */
  postingStarts: Uint32Array;
  passages: Uint16Array;
  counts: Uint8Array;
}

const PREFIX_WEIGHT = 0.4;

export function buildSegment(pages: Page[]): Segment {
  const all = pages.flatMap((page) => page.passages);
  const occurrences = new Map<string, number[]>();
  const lengths = Uint32Array.from(all, ({ text }, passage) => {
    const words = wordsOf(fold(text));
    for (const word of words) {
      for (const term of termsOf(word)) {
        const list = occurrences.get(term);
        if (list) list.push(passage);
        else occurrences.set(term, [passage]);
      }
    }
    return words.length;
  });

  const terms = [...occurrences.keys()].sort();
  const termStarts = new Uint32Array(terms.length + 1);
  const postingStarts = new Uint32Array(terms.length + 1);
  const passages: number[] = [];
  const counts: number[] = [];
  for (const [at, term] of terms.entries()) {
    let previous = -1;
    for (const passage of occurrences.get(term) ?? []) {
      if (passage !== previous) passages.push(passage);
      counts[passages.length - 1] = Math.min(255, (counts[passages.length - 1] ?? 0) + 1);
      previous = passage;
    }
    termStarts[at + 1] = (termStarts[at] ?? 0) + term.length;
    postingStarts[at + 1] = passages.length;
  }

  return {
    id: newId(),
    size: sizeOf(all),
    docs: [...new Set(pages.map(({ doc }) => doc))],
    pages: pages.map((page) => ({ id: page.id, doc: page.doc, count: page.passages.length })),
    lengths,
    times: Float64Array.from(all, ({ time }) => time),
    terms: terms.join(''),
    termStarts,
    postingStarts,
    passages: Uint16Array.from(passages),
    counts: Uint8Array.from(counts),
  };
}

/** How often each passage has a term. A word that only begins with it counts for less. */
export function frequenciesOf(segment: Segment, { text, prefix }: Term): Float32Array {
  const { terms, termStarts, postingStarts, passages, counts } = segment;
  const total = termStarts.length - 1;
  const termAt = (at: number): string => terms.slice(termStarts[at], termStarts[at + 1]);
  let first = 0;
  for (let end = total; first < end;) {
    const middle = (first + end) >> 1;
    if (termAt(middle) < text) first = middle + 1;
    else end = middle;
  }

  const frequencies = new Float32Array(segment.lengths.length);
  for (let at = first; at < total; at++) {
    const term = termAt(at);
    if (prefix ? !term.startsWith(text) : term !== text) break;
    const weight = term === text ? 1 : PREFIX_WEIGHT;
    for (let posting = postingStarts[at] ?? 0; posting < (postingStarts[at + 1] ?? 0); posting++) {
      const passage = passages[posting] ?? 0;
      frequencies[passage] = (frequencies[passage] ?? 0) + weight * (counts[posting] ?? 0);
    }
  }
  return frequencies;
}

/**
 * An anchor describes a passage well enough to find it again. It holds hashes in place of text, so that nothing which
 * is deleted from a file lives on unseen in a comment.
 */
import { agreement, BREAK, contextOf, hashOf, sentenceHash, sentenceOf, sizeOf, wordsIn } from './context';
import type { Context, Range } from './context';
import type { Positions } from './tracking';

export interface Anchor extends Context {
  length: number;
  hash: number;
  /** The passage's first two characters, which make the search for it quick. */
  lead: string;
  /** A hash of its first few characters, which spares hashing all of a long passage at each of those. */
  opening: number;
  /** Its first words. */
  words: number[];
  /** How often the same characters occurred in the text, and which of those the passage was, from 0. */
  count: number;
  nth: number;
  /** How many of the other occurrences stood in the very same sentence. */
  twins: number;
  /** The best agreement with the passage's sentence that any other occurrence had, or -1 if there was none. */
  rival: number;
  /** The sentences of the occurrences before and after it. */
  neighbours: number[];
  /** The passage has been seen to be gone, so what is written in its place afterwards is no rewording of it. */
  lost?: true;
}

/** A passage's anchor, with its positions in the canvas of that workspace and id. */
export interface Place {
  anchor: Anchor;
  canvas: string;
  positions: Positions;
}

export interface Occurrence extends Range {
  context: Context;
}

/** A passage that is more common than this, such as one letter, is followed through edits but never searched for. */
const MOST_OCCURRENCES = 1000;
const SAMPLED_WORDS = 24;
const OPENING = 16;

export function describe(text: string, range: Range): Anchor {
  const passage = text.slice(range.from, range.to);
  const context = contextOf(text, range);
  const sentence = sentenceOf(context);
  const all = occurrences(text, passage, passage.length);
  const nth = all.findIndex(({ from }) => from === range.from);
  const scores = all.flatMap((other, at) => (at === nth ? [] : agreement(sentence, other.context)));
  return {
    ...context,
    length: passage.length,
    hash: hashOf(passage),
    // Stored text must be well formed, so half of a surrogate pair is left out.
    lead: passage.slice(0, 2).replace(/[\ud800-\udbff]$/, ''),
    opening: hashOf(passage.slice(0, OPENING)) % 0xffff,
    words: firstWords(text, range),
    count: all.length,
    nth,
    twins: scores.filter((score) => score === sizeOf(sentence)).length,
    rival: nth < 0 ? sizeOf(sentence) : Math.max(-1, ...scores),
    neighbours: [all[nth - 1], all[nth + 1]].flatMap((other) => (other ? sentenceHash(other.context) : [])),
  };
}

export function firstWords(text: string, { from, to }: Range): number[] {
  const words = wordsIn(text, from, Math.min(to, from + SAMPLED_WORDS * 20));
  return words.flatMap(({ hash }) => (hash === BREAK ? [] : hash)).slice(0, SAMPLED_WORDS);
}

/** Every place that has the anchor's characters. */
export function occurrencesOf(text: string, { lead, length, opening, hash }: Anchor): Occurrence[] {
  const hashAt = (from: number, size: number): number => hashOf(text.slice(from, from + size));
  const matches = (from: number): boolean =>
    hashAt(from, Math.min(length, OPENING)) % 0xffff === opening && hashAt(from, length) === hash;
  return occurrences(text, lead, length, matches);
}

function occurrences(
  text: string,
  lead: string,
  length: number,
  matches = (_from: number) => true,
): Occurrence[] {
  const ranges: Range[] = [];
  for (let from = text.indexOf(lead); from >= 0 && from < text.length; from = text.indexOf(lead, from + 1)) {
    if (matches(from) && ranges.push({ from, to: from + length }) > MOST_OCCURRENCES) return [];
  }
  return ranges.map((range) => ({ ...range, context: contextOf(text, range) }));
}

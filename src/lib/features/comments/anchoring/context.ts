/** The words around a passage, as short hashes. They tell one occurrence from another without storing any text. */

export interface Range {
  from: number;
  to: number;
}

/** Each side lists the nearest word first. */
export interface Context {
  before: number[];
  after: number[];
}

export interface Word extends Range {
  hash: number;
}

/** Stands for the end of a sentence or a line. */
export const BREAK = 0;
export const CONTEXT_WORDS = 12;
const CONTEXT_CHARACTERS = 200;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(
  String.raw`((?:[.!?](?=\s|$)|[。！？\n])\s*)|[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`,
  'gu',
);

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** The words and breaks in a range. The start and the end of the text are breaks, if `withEdges` is set. */
export function wordsIn(
  text: string,
  start: number,
  end: number,
  withEdges = { start: true, end: true },
): Word[] {
  const from = Math.max(start, 0);
  const words: Word[] = start <= 0 && withEdges.start ? [{ from: 0, to: 0, hash: BREAK }] : [];
  const add = (word: Word): void => {
    const last = words.at(-1);
    if (word.hash === BREAK && last?.hash === BREAK) last.to = word.to;
    else words.push(word);
  };
  for (const { 0: word, 1: isBreak, index } of text.slice(from, end).matchAll(WORD)) {
    const hash = isBreak ? BREAK : 1 + (hashOf(word) % 0xffff);
    add({ from: from + index, to: from + index + word.length, hash });
  }
  if (end >= text.length && withEdges.end) add({ from: text.length, to: text.length, hash: BREAK });
  return words;
}

export function contextOf(text: string, { from, to }: Range): Context {
  const before = wordsIn(text, from - CONTEXT_CHARACTERS, from, { start: true, end: false }).reverse();
  const after = wordsIn(text, to, to + CONTEXT_CHARACTERS, { start: false, end: true });
  const hashes = (words: Word[]): number[] => words.slice(0, CONTEXT_WORDS).map(({ hash }) => hash);
  return { before: hashes(before), after: hashes(after) };
}

/** The part of a context that is in the passage's own sentence or line, and so goes wherever that is moved. */
export function sentenceOf({ before, after }: Context): Context {
  const upToBreak = (side: number[]): number[] => side.slice(0, side.indexOf(BREAK) + 1 || side.length);
  return { before: upToBreak(before), after: upToBreak(after) };
}

export function sizeOf({ before, after }: Context): number {
  return before.length + after.length;
}

/** How many words agree, counted outwards from the passage up to the first difference on each side. */
export function agreement(wanted: Context, found: Context): number {
  return commonStart(wanted.before, found.before) + commonStart(wanted.after, found.after);
}

export function commonStart(wanted: number[], found: number[]): number {
  const differs = wanted.findIndex((hash, at) => hash !== found[at]);
  return differs < 0 ? wanted.length : differs;
}

export function sentenceHash(context: Context): number {
  return hashOf(JSON.stringify(sentenceOf(context)));
}

/** Finds an anchor's passage in a text that has changed. Where there is doubt it finds nothing, and never guesses. */
import { occurrencesOf, type Anchor, type Occurrence } from './anchor';
import {
  agreement,
  BREAK,
  contextOf,
  hashOf,
  sentenceHash,
  sentenceOf,
  sizeOf,
  wordsIn,
  type Range,
} from './context';
import { findRewording } from './rewording';
import type { Tracked } from './tracking';

/** A passage this long that occurred only once is recognised without its sentence. */
const DISTINCTIVE_LENGTH = 24;
const MOST_NEW_LINES = 40;

/** The passage with the characters that it had, whether it has stayed, moved, or been deleted and come back. */
export function findUnchanged(text: string, anchor: Anchor, tracked?: Tracked): Range | undefined {
  const stayed =
    tracked &&
    tracked.to - tracked.from === anchor.length &&
    hashOf(text.slice(tracked.from, tracked.to)) === anchor.hash
      ? { from: tracked.from, to: tracked.to, context: contextOf(text, tracked) }
      : undefined;
  const sentence = sentenceOf(anchor);
  const score = ({ context }: Occurrence): number => agreement(sentence, context);
  if (stayed && score(stayed) === sizeOf(sentence)) return stayed;

  const all = occurrencesOf(text, anchor);
  const inSentence = all.filter((each) => score(each) === sizeOf(sentence));
  // A writer's version is applied as a diff, which can hand the characters to a like sentence. So the sentence counts more.
  if (stayed && inSentence.length === 1 && anchor.twins === 0) return inSentence[0];
  if (stayed) return isNeighbour(anchor, stayed) && all.length < anchor.count ? undefined : stayed;
  if (inSentence.length === 1 && anchor.rival < sizeOf(sentence)) return inSentence[0];

  const isNew = ({ from }: Occurrence): boolean => tracked?.isNew(from) ?? true;
  if (inSentence.length > 0) {
    if (inSentence.length <= anchor.twins) return undefined;
    const closest = best(inSentence.filter(isNew), ({ context }) => agreement(anchor, context));
    const sameNth = all.length === anchor.count ? all[anchor.nth] : undefined;
    return closest.length === 1 ? closest[0] : closest.find((each) => each === sameNth);
  }

  const [found, tie] = best(
    all.filter((each) => !isNeighbour(anchor, each) && isNew(each)),
    score,
  );
  if (!found || tie) return undefined;
  const isDistinctive = anchor.length >= DISTINCTIVE_LENGTH;
  if (anchor.lost) return isDistinctive && anchor.count === 1 ? found : undefined;
  const least = isDistinctive ? 0 : Math.max(3, sizeOf(sentence) / 2);
  if (score(found) > anchor.rival && score(found) >= least) return found;
  // A line of code is rewritten whole whatever changes in it, and so is a sentence that changes much.
  return tracked && all.length >= anchor.count && isInItsPlace(text, tracked, found) ? found : undefined;
}

/** Whether an occurrence is on the line where the passage stood, or on one of the new lines that follow there. */
function isInItsPlace(text: string, tracked: Tracked, { from }: Range): boolean {
  if (from < tracked.from) return !text.slice(from, tracked.from).includes('\n');
  const between = text.slice(tracked.from, from);
  if (!between.includes('\n')) return true;
  const lines = [...between.matchAll(/.+/g)];
  return lines.length <= MOST_NEW_LINES && lines.every(({ index }) => tracked.isNew(tracked.from + index));
}

/** What is left of the passage after edits within it, or what has been written in its place. */
export function findEdited(text: string, anchor: Anchor, tracked: Tracked): Range | undefined {
  const range = anchor.lost ? undefined : remainder(text, anchor, tracked);
  // Unchanged characters are `findUnchanged`'s to judge.
  return range && hashOf(text.slice(range.from, range.to)) !== anchor.hash ? range : undefined;
}

function remainder(text: string, anchor: Anchor, tracked: Tracked): Range | undefined {
  const { first, last } = tracked.keeps;
  const left = trimmed(text, tracked);
  const reworded = first && last ? undefined : findRewording(text, anchor, tracked);
  if (left.from >= left.to) return reworded;
  // A full stop that has outlived all the words of a passage is not that passage.
  if (!(first && last) && anchor.words.length > 0 && !hasOldWord(text, left, tracked)) return reworded;
  if (!reworded || reworded.from >= left.to || reworded.to <= left.from) return left;
  return { from: (first ? left : reworded).from, to: (last ? left : reworded).to };
}

function hasOldWord(text: string, range: Range, tracked: Tracked): boolean {
  return wordsIn(text, range.from, range.to).some(
    ({ hash, from, to }) => hash !== BREAK && !(tracked.isNew(from) && tracked.isNew(to - 1)),
  );
}

function trimmed(text: string, { from, to }: Range): Range {
  const passage = text.slice(from, to);
  return { from: to - passage.trimStart().length, to: from + passage.trimEnd().length };
}

function isNeighbour({ neighbours }: Anchor, { context }: Occurrence): boolean {
  return neighbours.includes(sentenceHash(context));
}

/** All that share the highest score. */
function best<T>(items: T[], score: (item: T) => number): T[] {
  const highest = Math.max(...items.map(score));
  return items.filter((item) => score(item) === highest);
}

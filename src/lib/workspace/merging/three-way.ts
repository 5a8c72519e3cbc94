/**
 * The three-way merge of normalised texts whose changed lines are known. "Ours" is the present text, and "theirs" the
 * incoming one.
 */
import { splitLines } from '$lib/base/text';
import { clustersOf, edited, editsOf, growthOf, isWholeLines, spanEdit, type Edit } from './edits';
import type { Hunk } from './line-diff';
import { pairLines } from './pair-lines';
import { Budget, byPhrases, byWords, isNewLines, splitWords } from './words';

/** An edit of the present text that brings in something of the incoming one. */
export interface Change extends Edit {
  /** It would replace what the present side has changed. */
  clash: boolean;
}

export function mergeHunks(lines: string[], ours: Hunk[], theirs: Hunk[], prose: boolean): Change[] {
  const base = lines.join('');
  const budget = new Budget();
  const paired = (hunks: Hunk[], others: Hunk[]): Edit[] =>
    editsOf(lines, pairLines(lines, hunks, touchesAny(others), prose, budget));
  const [mine, incoming] = [paired(ours, theirs), paired(theirs, ours)];
  if (!prose) return mergeEdits(base, mine, incoming, false);

  const fine: [Edit[], Edit[]] = [[], []];
  for (const cluster of clustersOf(mine, incoming, () => false)) {
    const sides = [cluster.ours, cluster.theirs];
    // Words that were added to a paragraph make no sense once the other side has deleted it.
    const bothWrote = sides.every((edits) => edits.some(({ text }) => text !== ''));
    sides.forEach((edits, side) => {
      for (const edit of edits.flatMap((each) => (bothWrote ? byWords(base, each, budget) : each)))
        fine[side]?.push(edit);
    });
  }
  return mergeWords(base, ...fine);
}

/** Merges two lists of edits that `byWords` gave. */
export function mergeWords(base: string, ours: Edit[], theirs: Edit[]): Change[] {
  return mergeEdits(base, byPhrases(base, ours, theirs), byPhrases(base, theirs, ours), true);
}

/** Says whether a hunk overlaps or borders on any of these. */
function touchesAny(hunks: Pick<Hunk, 'start' | 'end'>[]): (hunk: Hunk) => boolean {
  const touched = new Uint8Array((hunks.at(-1)?.end ?? -1) + 1);
  for (const { start, end } of hunks) touched.fill(1, start, end + 1);
  return ({ start, end }) => touched.subarray(start, end + 1).includes(1);
}

/**
 * Whether two adjacent edits clash. They do if both insert at one place, so that their order is unknown, or if together
 * they would make one word.
 */
function collide(first: Edit, second: Edit): boolean {
  if (first.from === second.to) return isNewLines(first) === isNewLines(second);
  return /[\p{L}\p{N}]$/u.test(first.text.slice(-2)) && /^[\p{L}\p{N}]/u.test(second.text);
}

function mergeEdits(base: string, ours: Edit[], theirs: Edit[], prose: boolean): Change[] {
  const present = edited(base, ours);
  const changes: Change[] = [];
  let shift = 0;
  for (const cluster of clustersOf(ours, theirs, collide)) {
    const from = cluster.from + shift;
    for (const edit of cluster.ours) shift += growthOf(edit);
    const to = cluster.to + shift;
    const text = edited(base, cluster.theirs, cluster.from, cluster.to);
    if (cluster.theirs.length === 0 || text === present.slice(from, to)) continue;
    if (cluster.ours.length === 0) {
      changes.push({ from, to, text, clash: false });
      continue;
    }

    const wholeLines = isWholeLines(present, { from, to }) && (text === '' || text.endsWith('\n'));
    const split = wholeLines || !prose ? splitLines : splitWords;
    const rest = spanEdit(split(present.slice(from, to)), split(text), from);
    const bothAdded = cluster.from === cluster.to && from < to && text !== '';
    // One side may have added all that the other did, and more.
    if (bothAdded && rest.text === '') continue;
    if (bothAdded && rest.from === rest.to) changes.push({ ...rest, clash: false });
    // Two new blocks may begin or end alike, and each needs those lines if both are kept.
    else addClash(changes, present, bothAdded && base !== '' ? { from, to, text } : rest);
  }
  return changes;
}

/** Adds a clash, joining it to the last one if at most a space lies between them. */
function addClash(changes: Change[], present: string, clash: Edit): void {
  const last = changes.at(-1);
  const between = last?.clash ? present.slice(last.to, clash.from) : undefined;
  if (last && (between === '' || between === ' '))
    Object.assign(last, { to: clash.to, text: last.text + between + clash.text });
  else changes.push({ ...clash, clash: true });
}

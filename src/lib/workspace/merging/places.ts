/** Maps a proposal's edits onto the file's present text, so that no choice in a review drops what was written later. */
import { splitLines } from '$lib/base/text';
import { clustersOf, edited, editsOf, growthOf, isWholeLines, type Cluster, type Edit } from './edits';
import type { Hunk } from './line-diff';
import { pairLines } from './pair-lines';
import { mergeWords } from './three-way';
import { Budget, byWords, isNewLines, joinWords, splitWords } from './words';

export type Choice = 'mine' | 'theirs' | 'both';

/** A range of the present text where the user must choose, and what each choice puts there. */
export interface Place extends Record<Choice, string> {
  from: number;
  to: number;
  /** Something was written here after the proposal. */
  writtenSince: boolean;
}

/**
 * The places to review. `offered` are the proposal's edits of the text that was `kept`, and `since` is that text's
 * later changes.
 */
export function placesNow(kept: string, offered: Edit[], since: Hunk[], prose: boolean): Place[] {
  const lines = splitLines(kept);
  const budget = new Budget();
  const paired = editsOf(
    lines,
    pairLines(lines, since, () => true, prose, budget),
  );
  const ends = new Set(offered.map(({ to }) => to));
  const later = clustersOf(paired, offered, () => false)
    .flatMap(({ ours, theirs }) =>
      ours.flatMap((edit) => (theirs.length > 0 || prose ? byWords(kept, edit, budget) : edit)),
    )
    .filter(({ from, to, text }) => from < to || text !== '')
    .map((edit, at, all) => {
      // The diff puts words typed right after a place behind the following space. This moves them back to the place.
      const { from, to, text } = edit;
      const follows =
        from === to && ends.has(from - 1) && kept[from - 1] === ' ' && (all[at - 1]?.to ?? 0) < from;
      return follows && text.endsWith(' ')
        ? { from: from - 1, to: to - 1, text: ` ${text.slice(0, -1)}` }
        : edit;
    });
  const present = edited(kept, later);
  /** Words that go on from the end of a place belong to it. */
  const goesOn = (first: Edit, second: Edit, firstIsLater: boolean): boolean =>
    !firstIsLater && second.from === second.to && !isNewLines(second) && !isWholeLines(kept, first);

  const places: Place[] = [];
  let shift = 0;
  for (const cluster of clustersOf(later, offered, goesOn)) {
    const from = cluster.from + shift;
    for (const edit of cluster.ours) shift += growthOf(edit);
    const range = { from, to: cluster.to + shift };
    const mine = present.slice(range.from, range.to);
    const wanted = cluster.theirs.map(({ text }) => text).reduce(joinWords, '');
    if (cluster.theirs.length === 0 || mine === wanted) continue;
    const theirs =
      cluster.ours.length > 0 ? withLaterText(kept, cluster, mine, wanted, prose, budget) : wanted;
    const both = joinBoth(present, range, wanted, prose);
    const fit = (text: string): string =>
      cluster.ours.length > 0 && text !== mine
        ? fitted(present, range, text, kept[cluster.to - 1] === '\n')
        : text;
    const writtenSince = cluster.ours.some(({ text }) => text !== '');
    places.push({ ...range, mine, theirs: fit(theirs), both: fit(both), writtenSince });
  }
  return places;
}

/** The proposed text with the later edits merged in. Later text that clashes is put beside it. */
function withLaterText(
  kept: string,
  cluster: Cluster,
  mine: string,
  wanted: string,
  prose: boolean,
  budget: Budget,
): string {
  const old = kept.slice(cluster.from, cluster.to);
  const changesTo = (text: string): Edit[] => byWords(old, { from: 0, to: old.length, text }, budget);
  const theirs = edited(kept, cluster.theirs, cluster.from, cluster.to);
  const changes = mergeWords(old, changesTo(mine), changesTo(theirs));
  const merged = edited(mine, changes);
  const wordsOf = (text: string): string[] => splitWords(text.replace(/[^\p{L}\p{N}]+/gu, ' '));
  const known = new Set(wordsOf(`${mine} ${theirs}`));
  // Two words can run together where what stood between them has been deleted.
  if (!changes.some(({ clash }) => clash) && wordsOf(merged).every((word) => known.has(word))) return merged;

  const written = cluster.ours.filter(({ text }) => text !== '');
  if (written.length === 0) return wanted;
  if (!isWholeLines(kept, cluster) || !mine.endsWith('\n'))
    return written.map(({ text }) => text).reduce(joinWords, wanted);
  // If the proposal deletes a paragraph, the words added to it later stay as a paragraph.
  if (prose && wanted === '')
    return mine.replace(/\S(?:[^]*\S)?/, () =>
      written
        .map(({ text }) => text)
        .reduce(joinWords)
        .trim(),
    );
  const oldLines = new Set(splitLines(old));
  return (
    splitLines(mine)
      .filter((line) => !oldLines.has(line))
      .join('') + wanted
  );
}

/** Keeps a choice from running into its neighbours, where what stood between them has been deleted since. */
function fitted(
  text: string,
  { from, to }: Pick<Edit, 'from' | 'to'>,
  choice: string,
  endedLine: boolean,
): string {
  if (choice === '') return choice;
  const [before, after] = [text.slice(Math.max(from - 2, 0), from), text.slice(to, to + 2)];
  const ended =
    endedLine && !choice.endsWith('\n') && isWholeLines(text, { from: to, to }) ? `${choice}\n` : choice;
  const joined = joinWords(joinWords(before, ended), after);
  return joined.slice(before.length, joined.length - after.length);
}

/** The present text followed by the proposed one, as two phrases, two lines or two paragraphs. */
function joinBoth(
  text: string,
  { from, to }: Pick<Edit, 'from' | 'to'>,
  theirs: string,
  prose: boolean,
): string {
  const mine = text.slice(from, to);
  if (mine === '' || theirs === '') return mine + theirs;
  const hasEnd = mine.endsWith('\n');
  if (!isWholeLines(text, { from, to: hasEnd ? to : from }) || !(hasEnd || text[to] === '\n'))
    return joinWords(mine, theirs);
  const after = hasEnd ? to : to + 1;
  const isParagraph =
    prose &&
    text.includes('\n\n') &&
    (from === 0 || text[from - 2] === '\n') &&
    (text[after] ?? '\n') === '\n' &&
    !mine.endsWith('\n\n') &&
    !/^(\n|\s*([-*+|]|\d+[.)]) )/.test(theirs);
  return mine + (hasEnd ? '' : '\n') + (isParagraph ? '\n' : '') + theirs;
}

/** How much of the text around a place is shown with it. */
const CONTEXT_CHARACTERS = 100;

/** The number of a place's first line, and the text on either side of it: the rest of its line, or else the next line. */
export function surroundings(
  text: string,
  { from, to }: Place,
): { line: number; before: string; after: string } {
  const [head, tail] = [text.slice(0, from), text.slice(to)];
  const near = head.slice(-CONTEXT_CHARACTERS - 1);
  const before = near.slice(near.trimEnd().lastIndexOf('\n') + 1);
  const after = /^\s*.*/.exec(tail.slice(0, CONTEXT_CHARACTERS + 1))?.[0].trimEnd() ?? '';
  return {
    line: head.split('\n').length,
    before:
      before.length > CONTEXT_CHARACTERS ? `…${before.replace(/^\S{0,20}/, '').toWellFormed()}` : before,
    after: after.length > CONTEXT_CHARACTERS ? `${after.replace(/\S{0,20}$/, '').toWellFormed()}…` : after,
  };
}

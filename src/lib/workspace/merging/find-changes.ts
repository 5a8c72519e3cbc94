/** Runs the comparisons of `word-diff.ts` without holding up the page. */
import { splitLines } from '$lib/base/text';
import { WorkerClient } from '$lib/base/worker';
import { editsOf, type Edit } from './edits';
import { diffWithin } from './line-diff';
import { changesBetween, wordsBetween } from './word-diff';

/** Changed lines of this size take a few milliseconds to compare. More go to a worker. */
const ON_MAIN_THREAD = { lines: 200, characters: 8000 };
const COMPARISONS = { changesBetween, wordsBetween };

export function findChanges(before: string, after: string, prose: boolean): Promise<Edit[]> {
  return compare('changesBetween', before, after, prose);
}

export function findChangedWords(before: string, after: string, prose: boolean): Promise<Edit[]> {
  return compare('wordsBetween', before, after, prose);
}

async function compare(
  name: keyof typeof COMPARISONS,
  before: string,
  after: string,
  prose: boolean,
): Promise<Edit[]> {
  if (isSmall(before, after)) return COMPARISONS[name](before, after, prose);
  const worker = new Worker(new URL('./word-diff.worker.ts', import.meta.url), { type: 'module' });
  const loadError = 'The texts could not be compared. Reload and try again.';
  return new WorkerClient<typeof COMPARISONS>(worker, { loadError }).callOnce((api) =>
    api[name](before, after, prose),
  );
}

function isSmall(before: string, after: string): boolean {
  const lines = splitLines(before);
  const hunks = diffWithin(lines, splitLines(after), { maxEditLength: ON_MAIN_THREAD.lines });
  const size =
    hunks && editsOf(lines, hunks).reduce((sum, { from, to, text }) => sum + to - from + text.length, 0);
  return size !== undefined && size <= ON_MAIN_THREAD.characters;
}

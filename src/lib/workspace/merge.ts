import { wrap } from 'comlink';
import { splitLines } from '$lib/domain/text';
import { diffWithin, type diffPatiently, type Hunk } from './line-diff';

/** A diff of this many changed lines takes a few milliseconds. A larger one goes to a worker. */
const MAIN_THREAD_EDITS = 300;

export async function diffLines(before: string[], after: string[]): Promise<Hunk[]> {
  const quick = diffWithin(before, after, { maxEditLength: MAIN_THREAD_EDITS });
  if (quick) return quick;
  const worker = new Worker(new URL('./diff.worker.ts', import.meta.url), { type: 'module' });
  try {
    return await new Promise<Hunk[]>((resolve, reject) => {
      worker.onerror = () => reject(new Error('The texts could not be compared. Reload and try again.'));
      wrap<typeof diffPatiently>(worker)(before, after).then(resolve, reject);
    });
  } finally {
    worker.terminate();
  }
}

export interface Merge {
  /** Both sides' changes. Where they touch the same lines, the present text stays. */
  text: string;
  /** Set when they did: the same merge with the incoming side winning. */
  alternative?: string;
}

/** Merges what a writer made of `base` with what became of it meanwhile. */
export async function mergeText(base: string, present: string, incoming: string): Promise<Merge> {
  if (base === present || present === incoming) return { text: incoming };
  const lines = splitLines(base);
  const [ours, theirs] = await Promise.all([
    diffLines(lines, splitLines(present)),
    diffLines(lines, splitLines(incoming)),
  ]);
  const text = applyHunks(lines, [...ours, ...clearOf(theirs, ours)]);
  const alternative = applyHunks(lines, [...clearOf(ours, theirs), ...theirs]);
  const conflict = text !== alternative;
  return conflict ? { text, alternative } : { text };
}

/** The hunks that collide with none of the others. Both lists are in order. */
function clearOf(hunks: Hunk[], others: Hunk[]): Hunk[] {
  let first = 0;
  return hunks.filter((hunk) => {
    while ((others[first]?.end ?? Infinity) < hunk.start) first++;
    for (let at = first, other = others[at]; other && other.start <= hunk.end; other = others[++at]) {
      if (collide(hunk, other)) return false;
    }
    return true;
  });
}

/** Two insertions at one place collide too, since nothing says which goes first. */
function collide(a: Hunk, b: Hunk): boolean {
  return (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end);
}

function applyHunks(lines: string[], hunks: Hunk[]): string {
  const pieces: string[] = [];
  let at = 0;
  for (const hunk of hunks.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(lines.slice(at, hunk.start).join(''), hunk.lines.join(''));
    at = hunk.end;
  }
  // One side may drop the final line end while the other adds lines after it.
  return [...pieces, lines.slice(at).join('')]
    .filter(Boolean)
    .map((piece, index, all) => (index < all.length - 1 && !piece.endsWith('\n') ? `${piece}\n` : piece))
    .join('');
}

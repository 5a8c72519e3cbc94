/** Keeps count of what the model has read of a file, over several reads and over changes between them. */
import { splitLines } from '$lib/base/text';
import type { WorkspaceFile } from '$lib/domain/files';
import { diffLines } from '$lib/workspace/merging/merge';
import type { Run } from '../run';

type Range = [first: number, last: number];

export function without(ranges: Range[], [from, to]: Range): Range[] {
  if (to < from) return ranges;
  return ranges
    .flatMap(([first, last]): Range[] => [
      [first, Math.min(last, from - 1)],
      [Math.max(first, to + 1), last],
    ])
    .filter(([first, last]) => first <= last);
}

/** Which of a file's present lines the model has not been shown. */
export async function unreadLines(
  run: Run,
  { id, revision }: WorkspaceFile,
  lines: string[],
): Promise<Range[]> {
  const all: Range[] = lines.length > 0 ? [[1, lines.length]] : [];
  const known = lastReading(run, id);
  if (known?.hash === revision.hash) return known.unread;
  if (!known || revision.binary) return all;
  // That content may have been pruned.
  const old = await run.services.store.blobs.text(known.hash).then(splitLines, () => undefined);
  if (!old) return all;

  const isRead = old.map(() => true);
  for (const [first, last] of known.unread) isRead.fill(false, first - 1, last);
  const hunks = await diffLines(old, lines, run.signal);
  const now = hunks
    .flatMap(({ start, lines }, at) => [
      ...isRead.slice(hunks[at - 1]?.end ?? 0, start),
      ...lines.map(() => false),
    ])
    .concat(isRead.slice(hunks.at(-1)?.end ?? 0));
  const ranges: Range[] = [];
  now.forEach((read, at) => {
    if (read) return;
    const last = ranges.at(-1);
    if (last?.[1] === at) last[1]++;
    else ranges.push([at + 1, at + 1]);
  });
  return ranges;
}

function lastReading({ path }: Run, id: string): { hash: string; unread: Range[] } | undefined {
  for (const event of path.toReversed()) {
    if (event.kind === 'tool-result' && event.partlySeen?.id === id) return event.partlySeen;
    const hash = 'seen' in event ? event.seen?.find((file) => file.id === id)?.hash : undefined;
    if (hash) return { hash, unread: [] };
  }
  return undefined;
}

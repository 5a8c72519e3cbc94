/**
 * After an update the base holds the branch's work, so a commit of a file that lacks it would undo it. That follows a
 * clash, but also Restore, Undo or a writer with an old copy, so it is worked out from the contents.
 */
import type { BaseChange, Checkout } from '$lib/domain/checkout';
import { isEditable } from '$lib/domain/files';
import type { Blobs } from '$lib/store/blobs';
import type { ChangedFile } from '$lib/workspace/checkout/changes';
import { normalised } from '$lib/workspace/merging/line-ends';
import { isProse, startMerge } from '$lib/workspace/merging/merge';

/** Gives a function that says why a commit of a file would undo work that came from the branch, if it would. */
export function undoneWorkIn(
  checkout: Checkout,
  blobs: Blobs,
): (file: ChangedFile) => Promise<string | undefined> {
  const arrived = new Map<string, BaseChange[]>();
  for (const { kind, changes } of checkout.history)
    for (const change of changes)
      if (kind === 'update') arrived.set(change.path, [...(arrived.get(change.path) ?? []), change]);
      else arrived.delete(change.path);

  return async (file) => {
    const updates = arrived.get(file.path) ?? [];
    for (const change of updates) {
      // The branch may itself have taken back what an earlier update brought.
      const reason = await undoes(blobs, file, { ...change, after: updates.at(-1)?.after });
      if (reason) return reason;
    }
    return undefined;
  };
}

async function undoes(
  blobs: Blobs,
  { path, after: ours }: ChangedFile,
  change: BaseChange,
): Promise<string | undefined> {
  const { after: theirs, clash } = change;
  const origin = change.origin === undefined ? change.before : (change.origin ?? undefined);
  if (origin?.sha === theirs?.sha) return undefined;
  if (!theirs) return ours && 'Brings back a file that the branch deleted';
  if (!ours) return clash && 'Deletes a file that the branch changed';

  const replaces = 'Replaces the version that came from the branch';
  if (ours.hash === origin?.hash) return replaces;
  if (!theirs.hash || !isEditable(ours)) return clash && replaces;
  const texts = [origin?.hash, ours.hash, theirs.hash].map(async (hash) => (hash ? blobs.text(hash) : ''));
  // A content that has been pruned cannot be compared.
  const [base, present = '', incoming = ''] = await Promise.all(texts).catch(() => []);
  if (base === undefined || clash === 'whole') return clash && replaces;

  const { changes } = (await startMerge(base, present, incoming, isProse({ path })))();
  // To edit the branch's lines after a clean update is ordinary work.
  const lacks = clash
    ? changes.length > 0
    : origin && changes.some((each) => !each.clash) && lacksChangedLine(base, present, incoming);
  return lacks ? 'Undoes lines that came from the branch' : undefined;
}

/** A change beside the branch's can look like its absence to a merge, so the lines are counted as well. */
function lacksChangedLine(...texts: [base: string, present: string, incoming: string]): boolean {
  const counts = new Map<string, [number, number, number]>();
  for (const side of [0, 1, 2] as const)
    for (const line of normalised(texts[side]).split('\n')) {
      const count = counts.get(line) ?? [0, 0, 0];
      count[side]++;
      counts.set(line, count);
    }
  return [...counts.values()].some(
    ([base, present, incoming]) => (incoming - base) * (incoming - present) > 0,
  );
}

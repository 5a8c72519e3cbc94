import { MAX_FILE_BYTES } from '$lib/domain/files';
import { isSameContent, isStored, sizeOf, type Content } from './contents';
import { LIMITS, megabytes } from './limits';
import type { FileTree } from './runtime';

const MOST_NAMED = 5;
/** What Python and pytest keep for themselves. */
const CACHE = /(^|\/)(__pycache__|\.pytest_cache)\//;

export const MODES_NOT_SAVED =
  'Modes are not saved, so chmod changes nothing in the workspace or in a commit.';

/** A file that was moved or copied without being read is still a stored file, until the page has read it. */
export interface FileChanges<Written extends Content = Content> {
  /** New contents by path. Null is a deletion. */
  changed: Map<string, Written | null>;
  /** One sentence for each group of changes that was left out, with the reason. */
  refused: string[];
}

/** The changes to a running script's files since its last report. */
export interface FileReport extends FileChanges {
  /** Paths that are no longer among the changes. */
  reverted: string[];
}

export function changesBetween(before: FileTree, after: FileTree): FileChanges['changed'] {
  const changed = new Map<string, Content | null>();
  for (const [path, content] of after) {
    if (isSameContent(before.get(path), content)) continue;
    if (before.has(path) || isStored(content) || !CACHE.test(path)) changed.set(path, content);
  }
  for (const path of before.keys()) if (!after.has(path)) changed.set(path, null);
  return changed;
}

export function diffTrees(before: FileTree, after: FileTree): FileChanges {
  return limitChanges({ changed: changesBetween(before, after), refused: [] });
}

/**
 * Leaves out files that are too large, and then the largest until the rest are within the limits. The worker applies
 * this to keep its message small, and the page applies it again because it does not trust the worker.
 */
export function limitChanges(changes: FileChanges): FileChanges {
  const written = writtenIn(changes);
  const tooLarge = written.filter(([, content]) => sizeOf(content) > MAX_FILE_BYTES);
  let room = LIMITS.bytesOut;
  const tooMany = written
    .filter(([, content]) => sizeOf(content) <= MAX_FILE_BYTES)
    .sort(([, a], [, b]) => sizeOf(a) - sizeOf(b))
    .filter(([, content], index) => (room -= sizeOf(content)) < 0 || index >= LIMITS.filesOut);
  return leaveOut(changes, [
    [tooLarge, `Not kept, as the limit for one file is ${megabytes(MAX_FILE_BYTES)}`],
    [
      tooMany,
      `Not kept, as a run may write ${LIMITS.filesOut.toLocaleString('en')} files and ${megabytes(LIMITS.bytesOut)} in all`,
    ],
  ]);
}

/** Drops groups of written files, and gives the reason for each group. */
export function leaveOut<Written extends Content>(
  changes: FileChanges<Written>,
  groups: [files: [string, unknown][], reason: string][],
): FileChanges<Written> {
  const left = new Set(groups.flatMap(([files]) => files.map(([path]) => path)));
  if (left.size === 0) return changes;

  // A move is a deletion and a write. If the write is left out, the deletion would lose the file, so no deletion is kept.
  const deletions = [...changes.changed].filter(([, content]) => content === null);
  const reasons: typeof groups = [...groups, [deletions, 'Not deleted, as some files were not kept']];
  return {
    changed: new Map(writtenIn(changes).filter(([path]) => !left.has(path))),
    refused: [
      ...changes.refused,
      ...reasons.flatMap(([files, reason]) => (files.length > 0 ? `${reason}: ${named(files)}.` : [])),
    ],
  };
}

export function writtenIn<Written extends Content>({ changed }: FileChanges<Written>): [string, Written][] {
  return [...changed].filter((entry): entry is [string, Written] => entry[1] !== null);
}

function named(files: [string, unknown][]): string {
  const names = files.slice(0, MOST_NAMED).map(([path]) => path);
  return names.join(', ') + (files.length > names.length ? ` and ${files.length - names.length} more` : '');
}

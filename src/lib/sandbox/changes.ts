import { sameBytes, type Bytes } from '$lib/base/bytes';
import { MAX_FILE_BYTES } from '$lib/domain/files';
import { LIMITS, megabytes } from './limits';
import type { FileTree } from './runtime';

const MOST_NAMED = 5;

export interface FileChanges {
  /** New contents by path. Null is a deletion. */
  changed: Map<string, Bytes | null>;
  /** One sentence for each group of changes that was left out, with the reason. */
  refused: string[];
}

/** The changes to a running script's files since its last report. */
export interface FileReport extends FileChanges {
  /** Paths that are no longer among the changes. */
  reverted: string[];
}

export function checkFilesIn(files: { size: number }[]): void {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length <= LIMITS.filesIn && bytes <= LIMITS.bytesIn) return;
  throw new Error(
    `A script can run on at most ${LIMITS.filesIn} files and ${megabytes(LIMITS.bytesIn)}. ` +
      `This workspace has ${files.length} files and ${megabytes(bytes)}.`,
  );
}

export function changesBetween(before: FileTree, after: FileTree): FileChanges['changed'] {
  const changed = new Map<string, Bytes | null>();
  for (const [path, bytes] of after) {
    if (before.get(path) !== bytes && !sameBytes(before.get(path), bytes)) changed.set(path, bytes);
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
  const tooLarge = written.filter(([, bytes]) => bytes.length > MAX_FILE_BYTES);
  let room = LIMITS.bytesOut;
  const tooMany = written
    .filter(([, bytes]) => bytes.length <= MAX_FILE_BYTES)
    .sort(([, a], [, b]) => a.length - b.length)
    .filter(([, bytes], index) => (room -= bytes.length) < 0 || index >= LIMITS.filesOut);
  const left = new Set([...tooLarge, ...tooMany].map(([path]) => path));
  if (left.size === 0) return changes;

  // A move is a deletion and a write. If the write is left out, the deletion would lose the file, so no deletion is kept.
  const deletions = [...changes.changed].filter(([, bytes]) => bytes === null);
  const reasons: [[string, unknown][], string][] = [
    [tooLarge, `Not kept, as the limit for one file is ${megabytes(MAX_FILE_BYTES)}`],
    [
      tooMany,
      `Not kept, as a run may write ${LIMITS.filesOut} files and ${megabytes(LIMITS.bytesOut)} in all`,
    ],
    [deletions, 'Not deleted, as some files were not kept'],
  ];
  return {
    changed: new Map(written.filter(([path]) => !left.has(path))),
    refused: [
      ...changes.refused,
      ...reasons.flatMap(([files, reason]) => (files.length > 0 ? `${reason}: ${named(files)}.` : [])),
    ],
  };
}

export function writtenIn({ changed }: FileChanges): [string, Bytes][] {
  return [...changed].filter((entry): entry is [string, Bytes] => entry[1] !== null);
}

function named(files: [string, unknown][]): string {
  const names = files.slice(0, MOST_NAMED).map(([path]) => path);
  return names.join(', ') + (files.length > names.length ? ` and ${files.length - names.length} more` : '');
}

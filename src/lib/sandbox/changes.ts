import { sameBytes } from '$lib/domain/bytes';
import type { Bytes } from '$lib/domain/files';
import { LIMITS, megabytes } from './limits';
import type { FileTree } from './runtime';

export interface FileChanges {
  /** New contents by path. Null is a deletion. */
  changed: Map<string, Bytes | null>;
  /** Says, a sentence each, what was left behind and why. */
  refused: string[];
}

export function checkFilesIn(files: { size: number }[]): void {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length <= LIMITS.filesIn && bytes <= LIMITS.bytesIn) return;
  throw new Error(
    `A script can run on at most ${LIMITS.filesIn} files and ${megabytes(LIMITS.bytesIn)}. ` +
      `This workspace has ${files.length} files and ${megabytes(bytes)}.`,
  );
}

export function diffTrees(before: FileTree, after: FileTree): FileChanges {
  const changed = new Map<string, Bytes | null>();
  for (const [path, bytes] of after) if (!sameBytes(before.get(path), bytes)) changed.set(path, bytes);
  for (const path of before.keys()) if (!after.has(path)) changed.set(path, null);
  return limitChanges({ changed, refused: [] });
}

/** The worker applies this to spare the page a huge message, and the page again as it trusts no worker. */
export function limitChanges(changes: FileChanges): FileChanges {
  const written = [...changes.changed].filter((entry): entry is [string, Bytes] => entry[1] !== null);
  const refusal = findRefusal(written);
  // A move is a deletion and a write. Keeping only the deletion would lose the file.
  return refusal ? { changed: new Map(), refused: [`No file changes were kept: ${refusal}.`] } : changes;
}

function findRefusal(written: [string, Bytes][]): string | undefined {
  if (written.length > LIMITS.filesOut) {
    return `the script wrote ${written.length} files, and the limit is ${LIMITS.filesOut}`;
  }
  const large = written.find(([, bytes]) => bytes.length > LIMITS.bytesPerFileOut);
  if (large) return `${large[0]} is over the limit of ${megabytes(LIMITS.bytesPerFileOut)} for one file`;
  const total = written.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  if (total > LIMITS.bytesOut) {
    return `the script wrote ${megabytes(total)}, and the limit is ${megabytes(LIMITS.bytesOut)}`;
  }
  return undefined;
}

import type { Bytes } from '$lib/base/bytes';

/** One side of a changed file. */
export interface DiffSide {
  /** Missing for a file of the base that has not been downloaded. */
  hash?: string;
  size?: number;
  mode?: string;
  /** The content was deleted for good, by pruning or erasing its file. */
  pruned?: boolean;
  /** Gives a content that no blob on this device holds. */
  read?: () => Promise<Bytes>;
}

/** A file in a diff. A checkout's `ChangedFile` is one. */
export interface DiffFile {
  /** From the repository's root, if the file is in one. */
  path: string;
  before?: DiffSide;
  after?: DiffSide;
  movedFrom?: string;
  /** Why the file is listed after the others and left out of a patch, for the user to read. */
  apart?: string;
}

/** Names a file within its list, where one file may have been deleted and another moved to its path. */
export function keyOf({ path, movedFrom = '' }: DiffFile): string {
  return `${path}\n${movedFrom}`;
}

/** Names the two contents. */
export function contentsOf({ before, after }: DiffFile): string {
  return `${before ? before.hash : ''}..${after?.hash ?? ''}`;
}

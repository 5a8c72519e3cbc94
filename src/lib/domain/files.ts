import type { Patch } from './patch';

export type RevisionAuthor = 'user' | 'agent' | 'script' | 'folder' | 'import';

/** The part of a file that a rename or a deletion changes. */
export interface FileRecord {
  id: string;
  path: string;
  /** Chosen by the user or the agent. Without it the extension decides. */
  language?: string;
  deleted?: boolean;
  /** Files that were deleted in format 1 have none. */
  deletedAt?: number;
  /** It was made to hold a tool's result that was too long for the model. */
  spill?: boolean;
  createdAt: number;
}

/** A snapshot of a file. `hash` names its content, which is a blob unless there is a `patch`. */
export interface Revision {
  id: string;
  file: string;
  number: number;
  hash: string;
  size: number;
  /** The content is not UTF-8 text. */
  binary?: boolean;
  author: RevisionAuthor;
  time: number;
  /** The canvas whose text it is, by the revision that the canvas started from. */
  canvas?: string;
  /** The id of the revision that it was made from. Those of format 1 name none. */
  parent?: string;
  /** What turns the parent's text into this one's. */
  patch?: Patch;
  /** The ids of other revisions, made at the same time elsewhere, whose changes it takes in. */
  merged?: string[];
  /** The user made it by Restore or Undo, from a history that holds someone else's text. */
  foreign?: boolean;
  /** Set when the revisions before it are pruned: the last of them that was not the user's own, or false if all were. */
  prunedForeign?: UntrustedRevision | false;
}

/** What is remembered of a revision that the user did not type or paste, even once it is pruned. */
export type UntrustedRevision = Pick<Revision, 'id' | 'author'>;

/** How a file stood after an event. Folding these along a path gives the files at any message. */
export interface FileState {
  id: string;
  path: string;
  /** Null once the file is deleted. */
  hash: string | null;
}

/** A write, with enough to show its diff and to undo it. */
export interface FileChange extends FileState {
  /** Null when the write created the file. */
  before: string | null;
  revision: number;
  added?: number;
  removed?: number;
}

/** A file as it stands now. */
export interface WorkspaceFile extends FileRecord {
  revision: Revision;
}

export const MAX_FILE_BYTES = 100 * 1024 * 1024;

export function checkFileSize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new Error(`${name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB for one file.`);
}

/** Larger files open read-only, and a write replaces them without merging. */
export const MAX_EDITABLE_BYTES = 4 * 1024 * 1024;

export function isEditable({ binary, size }: Pick<Revision, 'binary' | 'size'>): boolean {
  return !binary && size <= MAX_EDITABLE_BYTES;
}

/** Whether two writers may have each added to a file's revisions unknown to the other. Pruning leaves the same sign. */
export function mayBeForked(revisions: Revision[]): boolean {
  return revisions.some(({ number }, at) => number !== at + 1);
}

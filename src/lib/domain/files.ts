import type { Bytes } from '$lib/base/bytes';
import { exactText } from '$lib/base/text';
import type { Patch } from './patch';

export type RevisionAuthor = 'user' | 'agent' | 'script' | 'folder' | 'import';

/** How a file came to be, where it belongs to the conversation more than to the work. */
export type FileOrigin = 'attachment' | 'upload' | 'picture' | 'export' | 'download' | 'skill';

/** The part of a file that a rename or a deletion changes. */
export interface FileRecord {
  id: string;
  path: string;
  /** Chosen by the user or the agent. Without it the extension decides. */
  language?: string;
  deleted?: boolean;
  /** Files that were deleted in format 1 have none. */
  deletedAt?: number;
  /** The file holds a tool's output that was too long for the model. */
  spill?: boolean;
  origin?: FileOrigin;
  createdAt: number;
}

/** A snapshot of a file. `hash` names its content, which is a blob unless there is a `patch`. */
export interface Revision {
  id: string;
  file: string;
  number: number;
  hash: string;
  size: number;
  /** The content is not UTF-8 text, or is a PDF. Earlier versions left it unset for a PDF that is valid UTF-8. */
  binary?: boolean;
  author: RevisionAuthor;
  time: number;
  /** The canvas that its text came from, named by the id of the revision that the canvas started from. */
  canvas?: string;
  /** The id of the revision that it was made from. Those of format 1 name none. */
  parent?: string;
  /** The patch that turns the parent's text into this one's. */
  patch?: Patch;
  /** The ids of concurrent revisions whose changes are merged into this one. */
  merged?: string[];
  /** The user made it by Restore or Undo, from a history that holds untrusted text (text that they did not type or paste). */
  foreign?: boolean;
  /** Set when the revisions before it are pruned: the last untrusted one among them, or false if there was none. */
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

/** A write, a move or a deletion, with enough to show its diff and to undo it. */
export interface FileChange extends FileState {
  /** Null when the write created the file. */
  before: string | null;
  /** The path that the file had before a move. A move leaves the content as it was. */
  movedFrom?: string;
  revision: number;
  added?: number;
  removed?: number;
}

/** The ids of the files that Keep files saved or deleted, under the id of their change set. */
export interface KeptFiles {
  id: string;
  files: string[];
  /** The number of the revision that each got, or null for a deletion. A record without them cannot be undone. */
  revisions?: (number | null)[];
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

/** It leaves room to work in a repository of 10,000 files. Deleted files do not count, and a project counts its own. */
export const MAX_WORKSPACE_FILES = 20_000;

/** Throws if a workspace would have too many files. */
export function checkFileCount(count: number): void {
  if (count > MAX_WORKSPACE_FILES)
    throw new Error(
      `A workspace holds up to ${MAX_WORKSPACE_FILES.toLocaleString('en')} files, and this would make ${count.toLocaleString('en')}.`,
    );
}

/** Larger files open read-only, and a write replaces them without merging. */
export const MAX_EDITABLE_BYTES = 4 * 1024 * 1024;

export function isEditable({ binary, size }: Pick<Revision, 'binary' | 'size'>): boolean {
  return !binary && size <= MAX_EDITABLE_BYTES;
}

/** A file's bytes as text, if they are text. A PDF can be valid UTF-8, but an edit or a merge of its bytes would damage it. */
export function textOfFile(bytes: Bytes): string | undefined {
  const text = exactText(bytes);
  return text?.startsWith('%PDF-') ? undefined : text;
}

/** A quick test for a fork: the numbers do not run 1, 2, 3 and so on. A pruned history also passes it. */
export function mayBeForked(revisions: Revision[]): boolean {
  return revisions.some(({ number }, at) => number !== at + 1);
}

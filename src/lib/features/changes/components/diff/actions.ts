import type { Block } from '$lib/workspace/checkout/diff/hunks';
import type { DiffFile } from '../../diff-file';

/** What can be done from a diff. Each function gets the file as the reader saw it. */
export interface DiffActions<File extends DiffFile> {
  /** The hash of the file's present content, or null if it is deleted. It is read reactively. */
  presentHash(file: File): string | null;
  /** Reverts the blocks of one hunk, or without them the whole file. */
  revert?(file: File, blocks?: Block[]): unknown;
  /** Lines count from 1. */
  open?(file: File, line?: number): unknown;
}

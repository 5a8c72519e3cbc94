/* A run is given a list of the workspace's files. Their contents stay with the page until the run reads them. */
import { sameBytes, type Bytes } from '$lib/base/bytes';
import type { Absence } from '$lib/domain/checkout';

/** Stands for the content that a file had when the run began. It can be moved and copied without being read. */
export interface StoredFile {
  /** Where the file was then, which is how the page knows it. */
  path: string;
  size: number;
  executable?: boolean;
  /** Set for a file of a repository that has to be downloaded when it is read. */
  absence?: Absence;
}

export type Content = Bytes | StoredFile;

/** A content in the form in which the page stores it. */
export interface Row {
  data: Bytes;
  deflated: boolean;
}

/** Where a row is in a `Pack`. */
export type Place = [start: number, end: number, deflated: boolean];

/** Many rows in one piece, for code that cannot wait for a read. */
export interface Pack<Data = Blob | Bytes> {
  /** A blob costs nothing to send, and a worker can read its parts synchronously. */
  data: Data;
  /** By `StoredFile.path`. */
  places: Map<string, Place>;
  /** Asking for the whole pack would add nothing. */
  whole: boolean;
}

export type PackForm = 'blob' | 'bytes';

/** A quick pack has what costs little: all of a small workspace, or what an earlier run has had packed. */
export type PackExtent = 'quick' | 'whole';

/** The page's side of a run's contents. */
export interface ContentSource {
  /** The row of this file, and perhaps those of the files that follow it, by `StoredFile.path`. */
  readRows(file: StoredFile): Promise<Map<string, Row>>;
  readPack(form: PackForm, extent: PackExtent): Promise<Pack>;
}

export function isStored(content: Content | null | undefined): content is StoredFile {
  return content != null && 'path' in content;
}

export function sizeOf(content: Content): number {
  return isStored(content) ? content.size : content.length;
}

/** It reads nothing, so a stored file differs from any bytes. The page drops such a change if the two are equal. */
export function isSameContent(a: Content | undefined, b: Content): boolean {
  if (a === b) return true;
  return isStored(a) || isStored(b) ? isStored(a) && isStored(b) && a.path === b.path : sameBytes(a, b);
}

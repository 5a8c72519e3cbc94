import type { BlobRow } from '$lib/store/database';
import { workspaceDoc, workspaceIdOf } from '$lib/store/document-ids';

/** A batch is sent once it holds this much. */
export const BATCH_BYTES = 4_000_000;

/**
 * A change to one document. It counts only while its generation is the highest of its owner, so an entry
 * with a new generation and nothing else is a deletion.
 */
export interface Entry {
  doc: string;
  generation: number;
  update?: Uint8Array;
  /** Contents that the document names. One with a hash alone is in an object of its own. */
  blobs: (BlobRow | { hash: string })[];
}

/** An immutable object. Batches can be read in any order, and any number of times. */
export interface Batch {
  entries: Entry[];
  /** Batches that this one replaces, which any device may delete. One that is gone and not covered was lost. */
  covers: string[];
}

/** The document with which this one is deleted: a canvas's workspace, and otherwise itself. */
export function ownerOf(doc: string): string {
  const workspace = workspaceIdOf(doc);
  return workspace === undefined ? doc : workspaceDoc(workspace);
}

export function sizeOf({ doc, update, blobs }: Entry): number {
  const contents = blobs.reduce((sum, blob) => sum + ('data' in blob ? blob.data.length : 0), 0);
  return doc.length + (update?.length ?? 0) + contents;
}

/** What a batch covers that replaces these: them, and all that they had replaced. */
export function coversOf(replaced: { name: string; covers: string[] }[]): string[] {
  return [...new Set(replaced.flatMap(({ name, covers }) => [...covers, name]))];
}

export function batchName(device: string, session: string, number: number): string {
  return `batches/${device}/${session}-${number}`;
}

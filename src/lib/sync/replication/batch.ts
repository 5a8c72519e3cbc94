import type { BlobRow, Seen } from '$lib/store/database';
import { workspaceDoc, workspaceIdOf } from '$lib/store/documents/document-ids';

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
  /** With a new generation: what the device that deleted the last one had of it. */
  seen?: Seen;
}

/** An entry that a later release added. One that names a document goes when that generation of it does. */
export interface OtherEntry {
  kind: string;
  doc?: string;
  generation?: number;
}

/** An immutable object. Batches can be read in any order, and any number of times. */
export interface Batch {
  entries: (Entry | OtherEntry)[];
  /** Batches that this one replaces, which any device may delete. One that is gone and not covered was lost. */
  covers: string[];
}

export function isChange(entry: Entry | OtherEntry): entry is Entry {
  return !('kind' in entry);
}

/** The fields of a change that a later release added. */
export function otherFields(entry: Entry): string[] {
  return Object.keys(entry).filter(
    (field) => !['doc', 'generation', 'update', 'blobs', 'seen'].includes(field),
  );
}

/** A batch's entries, with any fields that a later release added to the batch itself as one more. */
export function entriesOf({ entries, covers: _covers, ...others }: Batch): Batch['entries'] {
  return Object.keys(others).length > 0 ? [...entries, { ...others, kind: 'batch' }] : entries;
}

/** The document with which this one is deleted: a canvas's workspace, and otherwise itself. */
export function ownerOf(doc: string): string {
  const workspace = workspaceIdOf(doc);
  return workspace === undefined ? doc : workspaceDoc(workspace);
}

/** Puts canvases before their workspace, so that no device meets a pruning ahead of the deletions that it is to finish. */
export function canvasesFirst<T>(items: T[], docOf: (item: T) => string): T[] {
  const owners = new Map<string, [canvases: T[], own: T[]]>();
  for (const item of items) {
    const owner = ownerOf(docOf(item));
    const [canvases, own] = owners.get(owner) ?? [[], []];
    (docOf(item) === owner ? own : canvases).push(item);
    owners.set(owner, [canvases, own]);
  }
  return [...owners.values()].flatMap(([canvases, own]) => [...canvases, ...own]);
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

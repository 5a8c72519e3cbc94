import type { SyncedBatch } from '$lib/store/database';
import { ownerOf, type Entry } from '$lib/store/sync-ledger/entries';

/** A batch is uploaded once it holds this many bytes. */
export const BATCH_BYTES = 4_000_000;

/** An entry of a kind that a later release added. It is preserved until the generation that it names is deleted. */
export interface UnknownEntry {
  kind: string;
  doc?: string;
  generation?: number;
}

/** The unit of replication: an immutable object of changes. Batches can be read in any order, and more than once. */
export interface Batch {
  entries: (Entry | UnknownEntry)[];
  /** The batches that this one replaces, which any device may delete. A missing batch that none covers was lost. */
  covers: string[];
}

export function isChange(entry: Entry | UnknownEntry): entry is Entry {
  return !('kind' in entry);
}

/** The fields of a change that a later release added. */
export function unknownFields(entry: Entry): string[] {
  return Object.keys(entry).filter(
    (field) => !['doc', 'generation', 'update', 'blobs', 'seen'].includes(field),
  );
}

/** A batch's entries. Fields that a later release added to the batch itself become one more entry. */
export function entriesOf({ entries, covers: _covers, ...others }: Batch): Batch['entries'] {
  return Object.keys(others).length > 0 ? [...entries, { ...others, kind: 'batch' }] : entries;
}

export function entrySize({ doc, update, blobs }: Entry): number {
  const contents = blobs.reduce((sum, blob) => sum + ('data' in blob ? blob.data.length : 0), 0);
  return doc.length + (update?.length ?? 0) + contents;
}

/** The `covers` of a batch that replaces these: their names, and the names that they covered. */
export function coversOf(replaced: { name: string; covers: string[] }[]): string[] {
  return [...new Set(replaced.flatMap(({ name, covers }) => [...covers, name]))];
}

export function batchName(device: string, session: string, number: number): string {
  return `batches/${device}/${session}-${number}`;
}

/** Summarises a batch for the ledger. */
export function describeBatch(name: string, size: number, batch: Batch): SyncedBatch {
  const owners = new Map<string, number>();
  const unread = new Set<string>();
  for (const entry of entriesOf(batch)) {
    const { doc, generation } = entry;
    if (doc !== undefined && generation !== undefined)
      owners.set(ownerOf(doc), Math.min(generation, owners.get(ownerOf(doc)) ?? Infinity));
    for (const unknown of isChange(entry) ? unknownFields(entry) : [entry.kind]) unread.add(unknown);
  }
  return {
    name,
    size,
    owners: [...owners],
    covers: batch.covers,
    ...(unread.size > 0 && { unread: [...unread] }),
  };
}

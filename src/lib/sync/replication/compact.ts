/** Chooses batches to rewrite, and makes one snapshot of several. */
import { encodeAny, toBase64 } from 'lib0/buffer';
import * as Y from 'yjs';
import { mergeInGroups } from '$lib/store/commit';
import type { Database, SyncedBatch } from '$lib/store/database';
import { documentFrom } from '$lib/store/read-document';
import { generations } from '$lib/store/sync-ledger/documents';
import {
  BATCH_BYTES,
  coversOf,
  entriesOf,
  isChange,
  otherFields,
  ownerOf,
  type Batch,
  type Entry,
  type OtherEntry,
} from './batch';

const SMALL_BYTES = 256_000;
export const MOST_SMALL_BATCHES = 64;

/** The small batches, once there are too many for a new device to read one by one. */
export async function crowdedBatches(db: Database, most: number): Promise<SyncedBatch[]> {
  const small = db.syncedBatches.where('size').below(SMALL_BYTES);
  return (await small.count()) > most ? small.toArray() : [];
}

/** The batches that hold something deleted. */
export async function staleBatches(db: Database): Promise<SyncedBatch[]> {
  const present = await generations(db);
  if (present.size === 0) return [];
  return (await db.syncedBatches.toArray()).filter(({ owners }) =>
    owners.some(([owner, generation]) => generation < (present.get(owner) ?? 0)),
  );
}

/** Groups that each make one snapshot of about a batch's size. */
export function inGroups(batches: SyncedBatch[]): string[][] {
  const groups: string[][] = [];
  let size = Infinity;
  for (const batch of batches) {
    if (size + batch.size > BATCH_BYTES) {
      groups.push([]);
      size = 0;
    }
    groups.at(-1)?.push(batch.name);
    size += batch.size;
  }
  return groups;
}

/** All that still counts of some batches, with one entry per document. What a later release added stays as it is. */
export async function snapshotOf(db: Database, batches: Map<string, Batch>): Promise<Batch> {
  const present = await generations(db);
  const groups = new Map<string, [Entry, ...Entry[]]>();
  const others = new Map<string, Entry | OtherEntry>();
  for (const entry of [...batches.values()].flatMap(entriesOf)) {
    const { doc, generation = Infinity } = entry;
    if (doc !== undefined && generation < (present.get(ownerOf(doc)) ?? 0)) continue;
    if (!isChange(entry) || otherFields(entry).length > 0) {
      // Two devices can each make a snapshot of the same batch.
      others.set(toBase64(encodeAny(entry)), entry);
      continue;
    }
    const key = `${generation} ${doc}`;
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  return {
    entries: [...[...groups.values()].map(oneEntry), ...others.values()],
    covers: coversOf([...batches].map(([name, { covers }]) => ({ name, covers }))),
  };
}

function oneEntry(group: [Entry, ...Entry[]]): Entry {
  const updates = group.flatMap(({ update }) => update ?? []);
  const blobs = new Map<string, Entry['blobs'][number]>();
  for (const blob of group.flatMap(({ blobs }) => blobs))
    blobs.set(blob.hash, { ...blobs.get(blob.hash), ...blob });
  return {
    ...(group.find(({ seen }) => seen) ?? group[0]),
    update: updates.length > 1 ? condense(updates) : updates[0],
    blobs: [...blobs.values()],
  };
}

/** One update that does the work of many. Where they make a whole document, deleted text is left out. */
function condense(updates: Uint8Array[]): Uint8Array {
  const whole = documentFrom(updates);
  return whole ? Y.encodeStateAsUpdate(whole) : mergeInGroups(updates);
}

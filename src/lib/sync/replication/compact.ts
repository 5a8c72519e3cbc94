/** Compaction replaces many batches with one snapshot, which is a batch that covers them. */
import { encodeAny, toBase64 } from 'lib0/buffer';
import * as Y from 'yjs';
import { mergeInGroups } from '$lib/store/commit';
import type { SyncedBatch } from '$lib/store/database';
import { documentFrom } from '$lib/store/read-document';
import type { Store } from '$lib/store/store';
import { excessSmallBatches } from '$lib/store/sync-ledger/batches';
import { ownerGenerations } from '$lib/store/sync-ledger/documents';
import { ownerOf, type Entry, type EntryBlob } from '$lib/store/sync-ledger/entries';
import {
  BATCH_BYTES,
  coversOf,
  entriesOf,
  isChange,
  unknownFields,
  type Batch,
  type UnknownEntry,
} from './batch';

const SMALL_BYTES = 256_000;
export const MAX_SMALL_BATCHES = 64;

/** The small batches, once there are more than `limit`, because a new device has to download each one. */
export function batchesToCompact(store: Store, limit: number): Promise<SyncedBatch[]> {
  return excessSmallBatches(store, SMALL_BYTES, limit);
}

/** Splits batches into groups whose snapshots are about `BATCH_BYTES` each. */
export function snapshotGroups(batches: SyncedBatch[]): string[][] {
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

/**
 * Merges batches into one, with one entry per document and without deleted generations. Entries and fields that a later
 * release added are copied unchanged.
 */
export async function snapshotOf(store: Store, batches: Map<string, Batch>): Promise<Batch> {
  const present = await ownerGenerations(store);
  const groups = new Map<string, [Entry, ...Entry[]]>();
  const others = new Map<string, Entry | UnknownEntry>();
  for (const entry of [...batches.values()].flatMap(entriesOf)) {
    const { doc, generation = Infinity } = entry;
    if (doc !== undefined && generation < (present.get(ownerOf(doc)) ?? 0)) continue;
    if (!isChange(entry) || unknownFields(entry).length > 0) {
      // The key removes duplicates, since two devices can each make a snapshot of the same batch.
      others.set(toBase64(encodeAny(entry)), entry);
      continue;
    }
    const key = `${generation} ${doc}`;
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  return {
    entries: [...[...groups.values()].map(mergeEntries), ...others.values()],
    covers: coversOf([...batches].map(([name, { covers }]) => ({ name, covers }))),
  };
}

function mergeEntries(group: [Entry, ...Entry[]]): Entry {
  const updates = group.flatMap(({ update }) => update ?? []);
  const blobs = new Map<string, EntryBlob>();
  for (const blob of group.flatMap(({ blobs }) => blobs))
    blobs.set(blob.hash, { ...blobs.get(blob.hash), ...blob });
  return {
    ...(group.find(({ seen }) => seen) ?? group[0]),
    update: updates.length > 1 ? mergeUpdates(updates) : updates[0],
    blobs: [...blobs.values()],
  };
}

/** Merges updates into one. If they form a whole document, its deleted text is left out. */
function mergeUpdates(updates: Uint8Array[]): Uint8Array {
  const whole = documentFrom(updates);
  return whole ? Y.encodeStateAsUpdate(whole) : mergeInGroups(updates);
}

/** Chooses batches to rewrite, and makes one snapshot of several. */
import * as Y from 'yjs';
import type { Database, SyncedBatch } from '$lib/store/database';
import { mergeInGroups } from '$lib/store/log';
import { documentFrom } from '$lib/store/whole-documents';
import { BATCH_BYTES, coversOf, ownerOf, type Batch, type Entry } from './batch';
import { generations } from './ledger';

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

/** All that still counts of some batches, with one entry per document. */
export async function snapshotOf(db: Database, batches: Map<string, Batch>): Promise<Batch> {
  const present = await generations(db);
  const groups = new Map<string, [Entry, ...Entry[]]>();
  for (const entry of [...batches.values()].flatMap(({ entries }) => entries)) {
    if (entry.generation < (present.get(ownerOf(entry.doc)) ?? 0)) continue;
    const key = `${entry.generation} ${entry.doc}`;
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  }
  const entries = [...groups.values()].map((group): Entry => {
    const updates = group.flatMap(({ update }) => update ?? []);
    const blobs = new Map(group.flatMap(({ blobs }) => blobs).map((blob) => [blob.hash, blob]));
    return {
      ...group[0],
      update: updates.length > 1 ? condense(updates) : updates[0],
      blobs: [...blobs.values()],
    };
  });
  return { entries, covers: coversOf([...batches].map(([name, { covers }]) => ({ name, covers }))) };
}

/** One update that does the work of many. Where they make a whole document, deleted text is left out. */
function condense(updates: Uint8Array[]): Uint8Array {
  const whole = documentFrom(updates);
  return whole ? Y.encodeStateAsUpdate(whole) : mergeInGroups(updates);
}

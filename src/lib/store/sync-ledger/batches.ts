/** The ledger's records of the batches that this device has read or written. */
import type { SyncedBatch } from '../database';
import type { Store } from '../store';
import { markUnsent, ownerGenerations } from './documents';
import { ownerOf } from './entries';

export function allBatches({ db }: Store): Promise<SyncedBatch[]> {
  return db.syncedBatches.toArray();
}

export function allBatchNames({ db }: Store): Promise<string[]> {
  return db.syncedBatches.toCollection().primaryKeys();
}

/** Those of the names that the ledger has no record of. */
export async function unknownBatches({ db }: Store, names: string[]): Promise<string[]> {
  const known = await db.syncedBatches.bulkGet(names);
  return names.filter((_, at) => !known[at]);
}

/** The batches that hold entries of any owner that passes the test. */
export function batchesOfOwners({ db }: Store, test: (owner: string) => boolean): Promise<SyncedBatch[]> {
  return db.syncedBatches.filter(({ owners }) => owners.some(([owner]) => test(owner))).toArray();
}

/** The batches that hold entries of a generation that has been deleted. */
export async function obsoleteBatches(store: Store): Promise<SyncedBatch[]> {
  const present = await ownerGenerations(store);
  if (present.size === 0) return [];
  return (await allBatches(store)).filter(({ owners }) =>
    owners.some(([owner, generation]) => generation < (present.get(owner) ?? 0)),
  );
}

/** The batches smaller than `bytes`, or none unless there are more than `limit` of them. */
export async function excessSmallBatches(
  { db }: Store,
  bytes: number,
  limit: number,
): Promise<SyncedBatch[]> {
  const small = db.syncedBatches.where('size').below(bytes);
  return (await small.count()) > limit ? small.toArray() : [];
}

/** Whether a batch is due to be covered or deleted. */
export function isReplaced({ fate }: SyncedBatch): boolean {
  return !!fate;
}

/** The batches whose contents this device sends again, and which a new batch must cover before they are deleted. */
export function batchesToCover({ db }: Store): Promise<SyncedBatch[]> {
  return db.syncedBatches.where({ fate: 'cover' }).toArray();
}

export function batchesToDelete({ db }: Store): Promise<string[]> {
  return db.syncedBatches.where({ fate: 'delete' }).primaryKeys();
}

/** Records a batch that this device has uploaded, and marks those that it covers for deletion. */
export function recordWritten({ db }: Store, batch: SyncedBatch): Promise<void> {
  return db.write(async () => {
    await db.syncedBatches.put(batch);
    await db.syncedBatches.where('name').anyOf(batch.covers).modify({ fate: 'delete' });
  });
}

/** Records a batch that this device has applied, in place of those that it covers. */
export function recordReceived({ db }: Store, batch: SyncedBatch): Promise<void> {
  return db.write(async () => {
    await db.syncedBatches.bulkDelete(batch.covers);
    await db.syncedBatches.put(batch);
  });
}

export function recordDeleted({ db }: Store, name: string): Promise<void> {
  return db.syncedBatches.delete(name);
}

/** Forgets batches that are no longer in the bucket, and marks the documents of `lostOwners` to be sent again. */
export function recordMissing(store: Store, names: string[], lostOwners: Set<string>): Promise<void> {
  const { db } = store;
  return db.write(async () => {
    if (lostOwners.size > 0) await markUnsent(store, (doc) => lostOwners.has(ownerOf(doc)));
    await db.syncedBatches.bulkDelete(names);
  });
}

/**
 * Marks every document to be sent again, and every batch to be replaced. A batch that this device could not apply is
 * deleted without being covered, so that a device that has its changes finds them lost and sends them.
 */
export function markAllReplaced(store: Store, damaged: ReadonlySet<string>): Promise<void> {
  const { syncedBatches, syncedDocs } = store.db;
  return store.db.write(async () => {
    await markUnsent(store, () => true);
    const waiting = new Set((await syncedDocs.where({ waiting: 1 }).primaryKeys()).map(ownerOf));
    await syncedDocs.where({ waiting: 1 }).modify({ held: undefined, waiting: undefined });
    await syncedBatches.toCollection().modify((batch) => {
      // This device cannot send again what a later release has added, so such a batch stays.
      if (batch.unread && !damaged.has(batch.name)) return;
      batch.fate ??= batch.owners.some(([owner]) => waiting.has(owner)) ? 'delete' : 'cover';
    });
    for (const name of damaged) {
      if (!(await syncedBatches.get(name)))
        await syncedBatches.put({ name, size: 0, owners: [], covers: [], fate: 'delete' });
    }
  });
}

/** Keeps the batches that hold any of these documents, even if they were marked to be replaced. */
export async function retainBatchesOf({ db }: Store, docs: string[]): Promise<void> {
  const needed = new Set(docs.map(ownerOf));
  await db.syncedBatches
    .where('fate')
    .anyOf('cover', 'delete')
    .and(({ owners }) => owners.some(([owner]) => needed.has(owner)))
    .modify({ fate: undefined });
}

/**
 * The sync ledger records what this device knows the bucket to hold, and only the leader tab changes it. This file has
 * its records of documents. A document's generation counts how often it has been deleted, on any device.
 */
import type { DocRow, Seen, SyncedDoc } from '../database';
import {
  canvasDoc,
  conversationIdOf,
  SETTINGS_DOC,
  workspaceDoc,
  workspaceIdOf,
} from '../documents/document-ids';
import { mergeVectors } from '../state-vectors';
import type { Store } from '../store';
import { ownerOf } from './entries';

/** How many times this device has deleted a document. */
export function deletionCount(row: DocRow | undefined): number {
  return row ? row.generation + Number(row.deleted) : 0;
}

export async function readRecord({ db }: Store, id: string): Promise<SyncedDoc> {
  return (await db.syncedDocs.get(id)) ?? { id, offset: 0, generation: 0, seq: 0 };
}

/** How many documents hold back an update because one that it depends on is missing. */
export function countWaiting({ db }: Store): Promise<number> {
  return db.syncedDocs.where({ waiting: 1 }).count();
}

/** The documents that neither send nor apply changes until the conflicts of joining a vault are resolved. */
export function joiningRecords({ db }: Store): Promise<SyncedDoc[]> {
  return db.syncedDocs.filter(({ joining }) => !!joining).toArray();
}

/** A document's current generation, in the numbering that all devices share. */
export async function generationOf(store: Store, doc: string): Promise<number> {
  const owner = ownerOf(doc);
  const [row, { offset }] = await Promise.all([store.db.docs.get(owner), readRecord(store, owner)]);
  return deletionCount(row) + offset;
}

/** The record for a given generation. What was known of an earlier generation is dropped. */
export function inGeneration(record: SyncedDoc, generation: number): SyncedDoc {
  return record.generation === generation
    ? record
    : { id: record.id, offset: record.offset, generation, seq: 0 };
}

/** The state vector of everything that the bucket is known to have held of a document, even if it has since lost it. */
export function sharedVector({ vector, forgotten }: SyncedDoc): Uint8Array {
  return mergeVectors(vector, forgotten);
}

/** For an owner and its canvases, the state vectors that this device shared with the others before it deleted them. */
export async function seenVectors(store: Store, owner: string): Promise<Seen> {
  const workspace = workspaceIdOf(owner);
  const canvases = workspace
    ? await store.db.syncedDocs.where('id').startsWith(canvasDoc(workspace, '')).toArray()
    : [];
  const known = await readRecord(store, owner);
  const records = [known, ...canvases].filter(({ generation }) => generation === known.generation);
  return Object.fromEntries(records.map((record) => [record.id, sharedVector(record)]));
}

/** The current generation of each owner that has ever been deleted. All lower generations are obsolete. */
export async function ownerGenerations({ db }: Store): Promise<Map<string, number>> {
  const records = await db.syncedDocs.where('generation').above(0).toArray();
  const highest = new Map<string, number>();
  for (const { id, generation } of records) {
    highest.set(ownerOf(id), Math.max(generation, highest.get(ownerOf(id)) ?? 0));
  }
  return highest;
}

/** Marks the documents that pass the test to be sent again in full, with their contents. */
export function markUnsent({ db }: Store, test: (doc: string) => boolean): Promise<void> {
  return db.write(async () => {
    const records = (await db.syncedDocs.toArray()).filter(
      ({ id, seq, vector }) => (seq > 0 || vector) && test(id),
    );
    if (records.length === 0) return;
    await db.syncedDocs.bulkPut(
      records.map((record) => ({ ...record, seq: 0, vector: undefined, forgotten: sharedVector(record) })),
    );
    const refs = (await db.blobRefs.toArray()).filter(({ doc, synced }) => synced && test(doc));
    await db.blobRefs.bulkPut(refs.map(({ doc, hash }) => ({ doc, hash })));
  });
}

/** Makes a deleted workspace and its canvases writable again. They stay empty until something is written. */
export async function reopenWorkspace({ db }: Store, id: string): Promise<void> {
  const canvases = canvasDoc(workspaceIdOf(id) ?? '', '');
  await db.docs
    .where('id')
    .equals(id)
    .or('id')
    .startsWith(canvases)
    .and(({ deleted }) => deleted)
    .modify((row) => void Object.assign(row, { generation: row.generation + 1, deleted: false }));
}

/**
 * Resets the ledger before this device joins a vault. What it deleted while it did not sync is deleted on the other
 * devices only if the user agrees. In a vault that it has been in before, generations continue where they were.
 */
export function resetLedger(store: Store, { sameVault = false } = {}): Promise<void> {
  const { db } = store;
  return db.write(async () => {
    const shared = sameVault ? await ownerGenerations(store) : new Map<string, number>();
    // A conversation that comes back may have no files, and then no entry would reopen its workspace.
    for (const row of await db.docs.where('id').startsWith(workspaceDoc('')).toArray()) {
      const replicated = sameVault && (await generationOf(store, row.id)) === shared.get(row.id);
      if (row.deleted && !replicated) await reopenWorkspace(store, row.id);
    }
    await markUnsent(store, () => true);
    const before = new Map(
      sameVault ? (await db.syncedDocs.toArray()).map((record) => [record.id, record]) : [],
    );
    await Promise.all([db.syncedDocs.clear(), db.syncedBatches.clear()]);
    const records = (await db.docs.toArray()).flatMap((row): SyncedDoc[] => {
      const { id } = row;
      const generation = shared.get(ownerOf(id)) ?? 0;
      const last = before.get(id);
      const { forgotten, others, seen }: Partial<SyncedDoc> = last?.generation === generation ? last : {};
      const joining = row.deleted && conversationIdOf(id) !== undefined;
      const record = {
        id,
        offset: generation - deletionCount(row),
        generation,
        seq: 0,
        forgotten,
        others,
        seen,
      };
      return deletionCount(row) > 0 || before.has(id) ? [joining ? { ...record, joining } : record] : [];
    });
    await db.syncedDocs.bulkPut(records);
    await db.syncedDocs.put({ ...(await readRecord(store, SETTINGS_DOC)), joining: true });
  });
}

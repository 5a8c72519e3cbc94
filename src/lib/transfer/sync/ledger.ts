/** What this device knows the bucket to hold. Only the tab that syncs changes it. */
import * as Y from 'yjs';
import type { Database, DocRow, SyncedBatch, SyncedDoc } from '$lib/store/database';
import { canvasDoc, SETTINGS_DOC, workspaceDoc, workspaceIdOf } from '$lib/store/document-ids';
import { ownerOf, type Batch } from './batch';

/** How often this device has deleted a document. */
export function deletionsOf(row: DocRow | undefined): number {
  return row ? row.generation + Number(row.deleted) : 0;
}

export async function recordOf(db: Database, id: string): Promise<SyncedDoc> {
  return (await db.syncedDocs.get(id)) ?? { id, offset: 0, generation: 0, seq: 0 };
}

/** The generation that a document has here, in the numbers that all devices share. */
export async function generationOf(db: Database, doc: string): Promise<number> {
  const owner = ownerOf(doc);
  const [row, { offset }] = await Promise.all([db.docs.get(owner), recordOf(db, owner)]);
  return deletionsOf(row) + offset;
}

/** The record as it stands for a generation. What was known of an earlier one no longer counts. */
export function inGeneration(record: SyncedDoc, generation: number): SyncedDoc {
  return record.generation === generation
    ? record
    : { id: record.id, offset: record.offset, generation, seq: 0 };
}

/** A state vector that takes in an update too, as far as that leaves no gap. */
export function including(vector: Uint8Array | undefined, update: Uint8Array): Uint8Array {
  const clocks = vector ? Y.decodeStateVector(vector) : new Map<number, number>();
  for (const struct of Y.decodeUpdate(update).structs) {
    const { client, clock } = struct.id;
    const known = clocks.get(client) ?? 0;
    if (clock <= known && !(struct instanceof Y.Skip))
      clocks.set(client, Math.max(known, clock + struct.length));
  }
  return Y.encodeStateVector(clocks);
}

/** For each owner that has ever been deleted, the generation below which everything is dead. */
export async function generations(db: Database): Promise<Map<string, number>> {
  const records = await db.syncedDocs.where('generation').above(0).toArray();
  const highest = new Map<string, number>();
  for (const { id, generation } of records) {
    highest.set(ownerOf(id), Math.max(generation, highest.get(ownerOf(id)) ?? 0));
  }
  return highest;
}

export function describeBatch(name: string, size: number, { entries, covers }: Batch): SyncedBatch {
  const owners = new Map<string, number>();
  for (const { doc, generation } of entries) {
    owners.set(ownerOf(doc), Math.min(generation, owners.get(ownerOf(doc)) ?? Infinity));
  }
  return { name, size, owners: [...owners], covers };
}

/** Has the documents that pass a test sent again whole, with their contents. */
export function forget(db: Database, test: (doc: string) => boolean): Promise<void> {
  return db.write(async () => {
    const records = (await db.syncedDocs.toArray()).filter(
      ({ id, seq, vector }) => (seq > 0 || vector) && test(id),
    );
    if (records.length === 0) return;
    await db.syncedDocs.bulkPut(records.map((record) => ({ ...record, seq: 0, vector: undefined })));
    const refs = (await db.blobRefs.toArray()).filter(({ doc, synced }) => synced && test(doc));
    await db.blobRefs.bulkPut(refs.map(({ doc, hash }) => ({ doc, hash })));
  });
}

/** Lets a deleted workspace and its canvases be written again. They stay empty until something is. */
export async function reopen(db: Database, id: string): Promise<void> {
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
 * Prepares to join a vault. What this device deleted while it did not sync is not deleted on the others, and
 * comes back. Generations count on where they were, if it has been in the same vault before.
 */
export function resetLedger(db: Database, { sameVault = false } = {}): Promise<void> {
  return db.write(async () => {
    const shared = sameVault ? await generations(db) : new Map<string, number>();
    // What comes back may have had no files, and then nothing in the bucket would open its workspace again.
    for (const row of await db.docs.where('id').startsWith(workspaceDoc('')).toArray()) {
      const spread = sameVault && (await generationOf(db, row.id)) === shared.get(row.id);
      if (row.deleted && !spread) await reopen(db, row.id);
    }
    await forget(db, () => true);
    await Promise.all([db.syncedDocs.clear(), db.syncedBatches.clear()]);
    const records = (await db.docs.toArray())
      .filter((row) => deletionsOf(row) > 0 || shared.has(row.id))
      .map((row): SyncedDoc => {
        const generation = shared.get(row.id) ?? 0;
        return { id: row.id, offset: generation - deletionsOf(row), generation, seq: 0 };
      });
    await db.syncedDocs.bulkPut([...records, { ...(await recordOf(db, SETTINGS_DOC)), joining: true }]);
  });
}

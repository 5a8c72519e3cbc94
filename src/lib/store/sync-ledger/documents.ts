/** What this device knows the bucket to hold. Only the tab that syncs changes it. */
import { entriesOf, isChange, otherFields, ownerOf, type Batch } from '$lib/sync/replication/batch';
import type { Database, DocRow, Seen, SyncedBatch, SyncedDoc } from '../database';
import {
  canvasDoc,
  conversationIdOf,
  SETTINGS_DOC,
  workspaceDoc,
  workspaceIdOf,
} from '../documents/document-ids';
import { mergeVectors } from '../state-vectors';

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

/** The state vector of all that this device has ever known the bucket to have of a document. */
export function sharedOf({ vector, forgotten }: SyncedDoc): Uint8Array {
  return mergeVectors(vector, forgotten);
}

/** What this device had in common with the others of an owner's documents, before it deleted them. */
export async function seenOf(db: Database, owner: string): Promise<Seen> {
  const workspace = workspaceIdOf(owner);
  const canvases = workspace
    ? await db.syncedDocs.where('id').startsWith(canvasDoc(workspace, '')).toArray()
    : [];
  const known = await recordOf(db, owner);
  const records = [known, ...canvases].filter(({ generation }) => generation === known.generation);
  return Object.fromEntries(records.map((record) => [record.id, sharedOf(record)]));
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

export function describeBatch(name: string, size: number, batch: Batch): SyncedBatch {
  const owners = new Map<string, number>();
  const unread = new Set<string>();
  for (const entry of entriesOf(batch)) {
    const { doc, generation } = entry;
    if (doc !== undefined && generation !== undefined)
      owners.set(ownerOf(doc), Math.min(generation, owners.get(ownerOf(doc)) ?? Infinity));
    for (const news of isChange(entry) ? otherFields(entry) : [entry.kind]) unread.add(news);
  }
  return {
    name,
    size,
    owners: [...owners],
    covers: batch.covers,
    ...(unread.size > 0 && { unread: [...unread] }),
  };
}

/** Has the documents that pass a test sent again whole, with their contents. */
export function forget(db: Database, test: (doc: string) => boolean): Promise<void> {
  return db.write(async () => {
    const records = (await db.syncedDocs.toArray()).filter(
      ({ id, seq, vector }) => (seq > 0 || vector) && test(id),
    );
    if (records.length === 0) return;
    await db.syncedDocs.bulkPut(
      records.map((record) => ({ ...record, seq: 0, vector: undefined, forgotten: sharedOf(record) })),
    );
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
 * Prepares to join a vault. What this device deleted while it did not sync is not deleted on the others unless the
 * user says so. Generations count on where they were, if it has been in the same vault before.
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
        offset: generation - deletionsOf(row),
        generation,
        seq: 0,
        forgotten,
        others,
        seen,
      };
      return deletionsOf(row) > 0 || before.has(id) ? [joining ? { ...record, joining } : record] : [];
    });
    await db.syncedDocs.bulkPut(records);
    await db.syncedDocs.put({ ...(await recordOf(db, SETTINGS_DOC)), joining: true });
  });
}

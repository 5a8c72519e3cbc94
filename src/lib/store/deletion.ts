/**
 * A deletion has two steps: dropping a document's data, and marking it as deleted. They are separate because full
 * storage refuses any transaction that adds a byte, and marking adds some. Call each inside a transaction.
 */
import { derivedKeyOf, type Blobs } from './blobs';
import { shouldHaveRows, type Database } from './database';
import { conversationIdOf } from './documents/document-ids';
import type { Store } from './store';

/** Removes the documents' logs, list rows and derived data, and the blobs that no other document refers to. */
export async function dropDocuments(db: Database, blobs: Blobs, ids: string[]): Promise<void> {
  await Promise.all(ids.flatMap((id) => [db.updatesOf(id).delete(), blobs.release(id)]));
  await db.list.bulkDelete(ids.flatMap((id) => conversationIdOf(id) ?? []));
  await db.blobs.bulkDelete(ids.map(derivedKeyOf));
}

/** Marks dropped documents as deleted. One that has been restored since is left alone. */
export async function markDeleted(db: Database, ids: string[]): Promise<void> {
  const rows = await db.docs.bulkGet(ids);
  const lengths = await Promise.all(ids.map((id) => db.updatesOf(id).count()));
  // The deletion takes a sequence number from the log, so that sync and search see it as a new change.
  const seq = await db.updates.add({ doc: '', data: new Uint8Array() });
  await db.updates.delete(seq);
  const marks = ids.map((id, at) => ({ id, seq, generation: rows[at]?.generation ?? 0, deleted: true }));
  await db.docs.bulkPut(marks.filter((_, at) => lengths[at] === 0));
}

/** Finds documents that were dropped while storage was full, by a tab that closed before it could mark them. */
export function findUnmarked({ db }: Store): Promise<string[]> {
  return db.transaction('r', db.docs, db.updates, async () => {
    const rows = new Set(await db.updates.toCollection().primaryKeys());
    return (await db.docs.toArray())
      .filter((doc) => shouldHaveRows(doc) && !rows.has(doc.seq))
      .map(({ id }) => id);
  });
}

/** Deleting has two halves, because full storage refuses any transaction that adds a byte. Call each inside one. */
import type { Blobs } from './blobs';
import { shouldHaveRows, type Database } from './database';
import { conversationIdOf } from './documents/document-ids';
import type { Store } from './store';

/** Removes all that documents hold, with the blobs that only they name. */
export async function dropDocuments(db: Database, blobs: Blobs, ids: string[]): Promise<void> {
  await Promise.all(ids.flatMap((id) => [db.updatesOf(id).delete(), blobs.release(id)]));
  await db.list.bulkDelete(ids.flatMap((id) => conversationIdOf(id) ?? []));
}

/** Records the deletion of dropped documents. One that has been restored since is left alone. */
export async function markDeleted(db: Database, ids: string[]): Promise<void> {
  const rows = await db.docs.bulkGet(ids);
  const lengths = await Promise.all(ids.map((id) => db.updatesOf(id).count()));
  // Taking a number from the log puts the deletion in the order that cursors follow.
  const seq = await db.updates.add({ doc: '', data: new Uint8Array() });
  await db.updates.delete(seq);
  const marks = ids.map((id, at) => ({ id, seq, generation: rows[at]?.generation ?? 0, deleted: true }));
  await db.docs.bulkPut(marks.filter((_, at) => lengths[at] === 0));
}

/** The documents that a tab dropped, and closed before there was room to mark them. */
export function findUnmarked({ db }: Store): Promise<string[]> {
  return db.transaction('r', db.docs, db.updates, async () => {
    const rows = new Set(await db.updates.toCollection().primaryKeys());
    return (await db.docs.toArray())
      .filter((doc) => shouldHaveRows(doc) && !rows.has(doc.seq))
      .map(({ id }) => id);
  });
}

import * as Y from 'yjs';
import type { UnsavedBlob } from './blobs';
import { prepareTailCompaction } from './compaction';
import type { Database } from './database';
import { conversationRowOf } from './documents/conversation-row';
import type { OpenDocument } from './open-document';

/**
 * Commits unsaved updates and blobs in one transaction. They leave their queues only once it has succeeded, because Yjs
 * cannot apply a writer's later updates if an earlier one is missing.
 */
export async function commit(
  db: Database,
  documents: OpenDocument[],
  blobQueue: UnsavedBlob[],
): Promise<void> {
  const batches = documents.map((document) => ({
    document,
    updates: [...document.unsaved],
    compactTail: prepareTailCompaction(db, document),
    seq: 0,
  }));
  const blobs = [...blobQueue];
  await db.write(async () => {
    await saveBlobs(db, blobs);
    await Promise.all(
      batches.map(async (batch) => {
        batch.seq = await append(db, batch.document, batch.updates);
        if (batch.compactTail && batch.seq > 0) await batch.compactTail();
      }),
    );
  });
  blobQueue.splice(0, blobs.length);
  for (const { document, updates, seq } of batches) {
    document.unsaved.splice(0, updates.length);
    document.seq = Math.max(document.seq, seq);
    document.countRows(1);
  }
}

async function append(db: Database, document: OpenDocument, updates: Uint8Array[]): Promise<number> {
  // The list row must reflect what other tabs wrote too.
  await document.catchUp(db);
  if (!document.acceptChange()) return 0;
  const { id, generation = 0 } = document;
  const seq = await db.updates.add({ doc: id, data: mergeInGroups(updates) });
  await db.docs.put({ id, seq, generation, deleted: false });
  const row = conversationRowOf(id, document.doc);
  if (row && JSON.stringify(row) !== JSON.stringify(await db.list.get(row.id))) await db.list.put(row);
  return seq;
}

const MERGE_GROUP = 32;

/** `Y.mergeUpdates` is quadratic in the number of updates, so a long queue is merged as a tree. */
export function mergeInGroups(updates: Uint8Array[]): Uint8Array {
  if (updates.length <= MERGE_GROUP) return Y.mergeUpdates(updates);
  const half = updates.length >> 1;
  return Y.mergeUpdates([mergeInGroups(updates.slice(0, half)), mergeInGroups(updates.slice(half))]);
}

async function saveBlobs(db: Database, blobs: UnsavedBlob[]): Promise<void> {
  if (blobs.length === 0) return;
  const owners = await db.docs.bulkGet(blobs.map(({ doc }) => doc));
  const wanted = blobs.filter((_, index) => !owners[index]?.deleted);
  const rows = wanted.flatMap(({ row }) => row ?? []);
  for (const batch of inBatches(rows)) {
    const stored = await Promise.all(batch.map(({ hash }) => db.blobs.where({ hash }).count()));
    await db.blobs.bulkPut(batch.filter((_, index) => stored[index] === 0));
  }
  // A shared blob may have been deleted by a pruning since, and a reference to it would then point at nothing.
  const given = new Set(rows.map(({ hash }) => hash));
  for (const batch of inBatches(wanted)) {
    const exist = await Promise.all(
      batch.map(async ({ hash }) => given.has(hash) || !!(await db.blobRefs.where({ hash }).first())),
    );
    await db.blobRefs.bulkPut(
      batch.filter((_, index) => exist[index]).map(({ doc, hash }) => ({ doc, hash })),
    );
  }
}

/** Making thousands of requests to the database at once would freeze the page, so it makes this many at a time. */
const BATCH_ROWS = 500;

function* inBatches<T>(items: T[]): Generator<T[]> {
  for (let at = 0; at < items.length; at += BATCH_ROWS) yield items.slice(at, at + BATCH_ROWS);
}

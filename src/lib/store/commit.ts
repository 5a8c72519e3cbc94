import * as Y from 'yjs';
import type { Blobs, UnsavedBlob } from './blobs';
import { storedAmong } from './blob-queries';
import { prepareTail } from './compaction';
import type { Database } from './database';
import { conversationRowOf } from './documents/conversation-row';
import type { OpenDocument } from './open-document';

/**
 * Commits unsaved updates and blobs in one transaction. They leave their queues only once it has succeeded, because Yjs
 * cannot apply a writer's later updates if an earlier one is missing.
 */
export async function commit(db: Database, documents: OpenDocument[], blobs: Blobs): Promise<void> {
  const batches = documents.map((document) => ({
    document,
    updates: [...document.unsaved],
    rows: inRows(document.unsaved),
    tail: prepareTail(db, document),
    seq: 0,
  }));
  const unsavedBlobs = [...blobs.unsaved];
  await db.write(async () => {
    await saveBlobs(db, unsavedBlobs);
    await Promise.all(
      batches.map(async (batch) => {
        batch.seq = await append(db, batch.document, batch.rows);
        if (batch.seq > 0) await batch.tail.compact?.();
      }),
    );
  });
  blobs.markSaved(unsavedBlobs.length);
  for (const { document, updates, rows, tail, seq } of batches) {
    document.unsaved.splice(0, updates.length);
    document.seq = Math.max(document.seq, seq);
    document.countRows(rows.length);
    if (seq > 0) tail.restartAfter?.(seq);
  }
}

/** Merging this much takes some milliseconds. A larger update is a row of its own, and needs no merging. */
const MERGED_BYTES = 48 * 1024;

/** Groups updates into the rows of the log. Merging all of a large commit into one row would freeze the page. */
function inRows(updates: Uint8Array[]): Uint8Array[][] {
  const rows: Uint8Array[][] = [];
  let room = 0;
  for (const update of updates) {
    room -= update.length;
    if (room < 0) {
      rows.push([]);
      room = MERGED_BYTES - update.length;
    }
    rows.at(-1)?.push(update);
  }
  return rows;
}

async function append(db: Database, document: OpenDocument, rows: Uint8Array[][]): Promise<number> {
  // The list row must reflect what other tabs wrote too.
  await document.catchUp(db);
  if (!document.acceptChange()) return 0;
  const { id, generation = 0 } = document;
  let seq = 0;
  for (const updates of rows) seq = await db.updates.add({ doc: id, data: mergeInGroups(updates) });
  await db.docs.put({ id, seq, generation, deleted: false });
  const row = conversationRowOf(id, document.doc);
  if (row && JSON.stringify(row) !== JSON.stringify(await db.list.get(row.id))) await db.list.put(row);
  return seq;
}

const MERGE_GROUP = 32;

/** `Y.mergeUpdates` is quadratic in the number of updates, so a long queue is merged as a tree. */
export function mergeInGroups(updates: Uint8Array[]): Uint8Array {
  if (updates.length <= MERGE_GROUP) return Y.mergeUpdates(updates);
  return mergeInGroups([...inBatches(updates, MERGE_GROUP)].map((group) => Y.mergeUpdates(group)));
}

async function saveBlobs(db: Database, blobs: UnsavedBlob[]): Promise<void> {
  if (blobs.length === 0) return;
  const owners = await db.docs.bulkGet([...new Set(blobs.map(({ doc }) => doc))]);
  const deleted = new Set(owners.map((owner) => owner?.deleted && owner.id));
  const wanted = blobs.filter(({ doc }) => !deleted.has(doc));
  const stored = await storedAmong(db, [...new Set(wanted.map(({ hash }) => hash))]);
  for (const batch of inBatches(wanted)) {
    const rows = batch.flatMap(({ row }) => (row && !stored.has(row.hash) ? row : []));
    for (const { hash } of rows) stored.add(hash);
    if (rows.length > 0) await db.blobs.bulkPut(rows);
  }
  // A shared blob may have been deleted by a pruning since, and a reference to it would then point at nothing.
  for (const batch of inBatches(wanted)) {
    const exist = await Promise.all(
      batch.map(async ({ hash }) => stored.has(hash) || !!(await db.blobRefs.where({ hash }).first())),
    );
    await db.blobRefs.bulkPut(
      batch.filter((_, index) => exist[index]).map(({ doc, hash }) => ({ doc, hash })),
    );
  }
}

/** Making thousands of requests to the database at once would freeze the page, so it makes this many at a time. */
const BATCH_ROWS = 250;

function* inBatches<T>(items: T[], size = BATCH_ROWS): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

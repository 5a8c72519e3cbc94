/**
 * Compaction replaces rows of a document's log with one row. The new row takes the sequence number of the last one, so
 * that a tab which has read up to any row still finds everything after it.
 */
import * as Y from 'yjs';
import type { Database } from './database';
import type { OpenDocument } from './open-document';

export const COMPACT_ABOVE_ROWS = 100;

/** Combines all of a document's updates into one that leaves out deleted content. */
function compactUpdates(updates: Uint8Array[]): Uint8Array {
  const doc = new Y.Doc();
  doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)));
  return Y.encodeStateAsUpdate(doc);
}

/** Compacts a document's whole log. */
export function compact(db: Database, id: string): Promise<void> {
  return db.write(async () => {
    const rows = await db.updatesOf(id).toArray();
    const last = rows.at(-1);
    if (!last) return;
    await db.updates.bulkDelete(rows.map(({ seq }) => seq));
    await db.updates.put({ ...last, data: compactUpdates(rows.map(({ data }) => data)) });
  });
}

/**
 * If an open document's tail has grown long, returns a step that compacts the tail inside the next commit. The new row
 * is encoded from the copy in memory, so the cost depends on the tail and not on the whole document. That copy includes
 * unsaved changes, so call this at the moment when the commit takes them.
 */
export function prepareTailCompaction(
  db: Database,
  document: OpenDocument,
): (() => Promise<void>) | undefined {
  const { id, doc, seq, tail } = document;
  if (!tail || tail.rows < COMPACT_ABOVE_ROWS) return undefined;
  const update = Y.encodeStateAsUpdate(doc, tail.vector);
  // An editor keeps deleted text in memory for Undo, and a pruning may have taken that out of the log.
  const data = !tail.vector && id.startsWith('canvas/') ? compactUpdates([update]) : update;
  return async () => {
    tail.rows = 0;
    // If the row before the tail is gone, another tab has compacted earlier rows into the tail, and replacing it would
    // lose them. The next compaction then covers the whole log.
    if (tail.after > 0 && (await db.updates.where({ seq: tail.after }).count()) === 0)
      return void (document.tail = { after: 0, rows: 0 });
    await db.updates.where('[doc+seq]').between([id, tail.after], [id, seq], false, true).delete();
    await db.updates.put({ doc: id, seq, data });
  };
}

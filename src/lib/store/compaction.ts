/** Folding rows of the log into one. It takes the place of the last, so every reader's cursor stays right. */
import * as Y from 'yjs';
import type { Database } from './database';
import type { OpenDocument } from './open-document';

export const COMPACT_ABOVE_ROWS = 100;

/** One update for all of a document's, without what has been deleted from it. */
function compactUpdates(updates: Uint8Array[]): Uint8Array {
  const doc = new Y.Doc();
  doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)));
  return Y.encodeStateAsUpdate(doc);
}

/** Folds all of a document's rows. */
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
 * Once an open document has gained many rows, gives the step of its next commit that folds them. It costs what they hold
 * and not the whole document, as it is made from the copy in memory. That has unsaved changes too, so call it as the commit takes them.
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
    // If that row is gone, another tab has folded earlier rows into these. The next fold then takes in all.
    if (tail.after > 0 && (await db.updates.where({ seq: tail.after }).count()) === 0)
      return void (document.tail = { after: 0, rows: 0 });
    await db.updates.where('[doc+seq]').between([id, tail.after], [id, seq], false, true).delete();
    await db.updates.put({ doc: id, seq, data });
  };
}

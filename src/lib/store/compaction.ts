/**
 * Compaction replaces rows of a document's log with one row. The new row takes the sequence number of the last one, so
 * that a tab which has read up to any row still finds everything after it.
 */
import * as Y from 'yjs';
import type { Database, UpdateRow } from './database';
import type { OpenDocument } from './open-document';

export const COMPACT_ABOVE_ROWS = 100;
/** Encoding a row of this size takes some milliseconds. */
const LARGE_ROW_BYTES = 128 * 1024;
/** Compacting a longer log would freeze the page. */
const LARGE_LOG_BYTES = 512 * 1024;

/** Combines all of a document's updates into one that leaves out deleted content. */
export function compactUpdates(updates: Uint8Array[]): Uint8Array {
  const doc = new Y.Doc();
  doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)));
  return Y.encodeStateAsUpdate(doc);
}

/** Compacts a document's whole log. It returns the rows of a large workspace instead, for `compactLarge`. */
export function compact(db: Database, id: string): Promise<UpdateRow[] | undefined> {
  return db.write(async () => {
    const rows = await db.updatesOf(id).toArray();
    const updates = rows.map(({ data }) => data);
    if (id.startsWith('workspace/') && sizeOf(updates) > LARGE_LOG_BYTES) return rows;
    await replaceRows(db, rows, compactUpdates(updates));
  });
}

export async function replaceRows(db: Database, rows: UpdateRow[], data: Uint8Array): Promise<void> {
  const last = rows.at(-1);
  await db.updates.bulkDelete(rows.map(({ seq }) => seq));
  if (last) await db.updates.put({ ...last, data });
}

function sizeOf(updates: Uint8Array[]): number {
  return updates.reduce((sum, { length }) => sum + length, 0);
}

/** What the next commit does to an open document's tail. */
interface TailSteps {
  /** Replaces a long tail with one row. Call it inside the commit. */
  compact?: () => Promise<void>;
  /** Starts a new tail after a large one, so that thousands of files are not encoded again and again. */
  restartAfter?: (seq: number) => void;
}

/** The steps are made from the copy in memory, which includes unsaved changes. So call this as the commit takes them. */
export function prepareTail(db: Database, document: OpenDocument): TailSteps {
  const { id, doc, unsaved } = document;
  const restart = (): TailSteps['restartAfter'] => {
    const vector = Y.encodeStateVector(doc);
    return (after) => (document.tail = { after, vector, rows: 0 });
  };
  const isLarge = (bytes: number): boolean => bytes > LARGE_ROW_BYTES && id.startsWith('workspace/');
  if (isLarge(sizeOf(unsaved))) return { restartAfter: restart() };
  const { compact, bytes = 0 } = prepareTailCompaction(db, document) ?? {};
  return { compact, restartAfter: isLarge(bytes) ? restart() : undefined };
}

/** The cost depends on the tail, and not on the whole document. */
function prepareTailCompaction(
  db: Database,
  document: OpenDocument,
): { compact: () => Promise<void>; bytes: number } | undefined {
  const { id, doc, seq, tail } = document;
  if (!tail || tail.rows < COMPACT_ABOVE_ROWS) return undefined;
  const update = Y.encodeStateAsUpdate(doc, tail.vector);
  // An editor keeps deleted text in memory for Undo, and a pruning may have taken that out of the log.
  const data = !tail.vector && id.startsWith('canvas/') ? compactUpdates([update]) : update;
  const compact = async (): Promise<void> => {
    tail.rows = 0;
    // If the row before the tail is gone, another tab has compacted earlier rows into the tail, and replacing it would
    // lose them. The next compaction then covers the whole log.
    if (tail.after > 0 && (await db.updates.where({ seq: tail.after }).count()) === 0)
      return void (document.tail = { after: 0, rows: 0 });
    await db.updates.where('[doc+seq]').between([id, tail.after], [id, seq], false, true).delete();
    await db.updates.put({ doc: id, seq, data });
  };
  return { compact, bytes: data.length };
}

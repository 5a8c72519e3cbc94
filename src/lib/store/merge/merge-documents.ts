/** Merges changes from a backup, an import or another device straight into stored documents, without opening them. */
import * as Y from 'yjs';
import { COMPACT_ABOVE_ROWS } from '../compaction';
import type { BlobRef, BlobRow, Database } from '../database';
import { conversationRowOf } from '../documents/conversation-row';
import { documentFrom, storedUpdates } from '../read-document';
import type { Store } from '../store';
import { MergeTransaction } from './merge-transaction';
import { recoverAfterMerge } from './recover';

export interface Merge {
  id: string;
  /** Brings the document back if it is deleted. */
  revive: boolean;
  change(doc: Y.Doc): void;
  /** The Yjs update that `change` applies, if it applies one. It is checked for work that merging would lose. */
  update?: Uint8Array;
  /**
   * Given only for an update from a paired device. It runs after `change` and before recovery, and may change the
   * document further. `stored` is the log from before the merge.
   */
  adjust?: (transaction: MergeTransaction, id: string, doc: Y.Doc, stored: Uint8Array[]) => Promise<void>;
}

export interface MergeBatch {
  merges: Merge[];
  blobs: BlobRow[];
  refs: BlobRef[];
}

export type MergeOutcome = 'added' | 'updated' | 'unchanged' | 'deleted' | 'damaged';

/** Commits a batch, all or nothing, and tells what became of each document. */
export function mergeDocuments(store: Store, batch: MergeBatch): Promise<Map<string, MergeOutcome>> {
  const { db } = store;
  const ids = batch.merges.map(({ id }) => id);
  return store.writeDirectly(ids, async () => {
    await db.blobs.bulkPut(batch.blobs);
    await db.blobRefs.bulkPut(batch.refs);
    const outcomes = new Map<string, MergeOutcome>();
    for (const merge of batch.merges) {
      const outcome = await mergeDocument(db, merge);
      outcomes.set(
        merge.id,
        outcome === 'incomplete' ? 'damaged' : outcome === 'recovered' ? 'updated' : outcome,
      );
    }
    for (const id of ids) if (outcomes.get(id) === 'deleted') await store.blobs.release(id);
    return outcomes;
  });
}

/**
 * Merges one change. Call it inside `Store.writeDirectly`. The result is `incomplete`, and nothing is stored, if the
 * change depends on one that is missing. It is `recovered` if `adjust` or recovery made further changes, which other
 * devices do not have yet.
 */
export async function mergeDocument(
  db: Database,
  merge: Merge,
): Promise<MergeOutcome | 'incomplete' | 'recovered'> {
  const { id } = merge;
  const state = await db.docs.get(id);
  if (state?.deleted && !merge.revive) return 'deleted';
  const stored = await storedUpdates(db, id);
  const doc = documentFrom(stored);
  if (!doc) return 'damaged';

  const updates: Uint8Array[] = [];
  doc.on('update', (update) => updates.push(update));
  merge.change(doc);
  if (doc.store.pendingStructs || doc.store.pendingDs) return 'incomplete';
  if (updates.length === 0 && !state?.deleted) return 'unchanged';
  const merged = updates.length;
  await merge.adjust?.(new MergeTransaction(db), id, doc, stored);
  if (merge.update) await recoverAfterMerge(db, id, doc, stored, merge.update, !!merge.adjust);

  const long = stored.length > COMPACT_ABOVE_ROWS;
  if (long) await db.updatesOf(id).delete();
  const data = long ? Y.encodeStateAsUpdate(doc) : Y.mergeUpdates(updates);
  const seq = await db.updates.add({ doc: id, data });
  // A new generation shuts out tabs that still hold the copy from before the deletion.
  const generation = (state?.generation ?? 0) + (state?.deleted ? 1 : 0);
  await db.docs.put({ id, seq, generation, deleted: false });
  const row = conversationRowOf(id, doc);
  if (row) await db.list.put(row);
  if (updates.length > merged) return 'recovered';
  return stored.length > 0 ? 'updated' : 'added';
}

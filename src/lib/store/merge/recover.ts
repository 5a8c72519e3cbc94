/**
 * A plain Yjs merge can lose work in two ways: it keeps only one of two concurrent writes of a format 1 record, and it
 * leaves work unreadable if the revisions under it were pruned meanwhile. Recovery repairs both after a merge.
 */
import * as Y from 'yjs';
import type { Database } from '../database';
import { SETTINGS_DOC } from '../documents/document-ids';
import { FileTable } from '../documents/file-table';
import { eraseDuplicateRevisions, PRUNINGS } from '../documents/prunings';
import { recoverOrphanedRevisions } from './orphaned-revisions';
import { recoverOverwrittenRecords, mayOverwrite } from './overwritten-records';

/** Whether merging the update could lose work. The check reads only the update, and is false for nearly all. */
export function needsRecovery(id: string, update: Uint8Array): boolean {
  if (id === SETTINGS_DOC) return true;
  const items = Y.decodeUpdate(update).structs.filter((struct) => struct instanceof Y.Item);
  return items.some((item) => (item.parent as unknown) === PRUNINGS || mayOverwrite(id, item));
}

/**
 * Call it inside the transaction, once `update` has been applied to `doc`, and store what it changes in `doc` with that.
 * `stored` is the document's log from before.
 */
export async function recoverAfterMerge(
  db: Database,
  id: string,
  doc: Y.Doc,
  stored: Uint8Array[],
  update: Uint8Array,
  isSynced: boolean,
): Promise<void> {
  if (stored.length === 0) return;
  if (needsRecovery(id, update)) recoverOverwrittenRecords(id, doc, stored, update);
  if (!doc.share.has(PRUNINGS)) return;
  eraseDuplicateRevisions(new FileTable(doc));
  await recoverOrphanedRevisions(db, id, doc, stored, 'here');
  await recoverOrphanedRevisions(db, id, doc, [update], isSynced ? 'paired' : 'backup');
}

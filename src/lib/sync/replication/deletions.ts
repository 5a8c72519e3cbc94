/** Deletes what another device has deleted, and moves to its generation. */
import { workspaceDocuments } from '$lib/store/conversations/delete';
import { dropDocuments, markDeleted } from '$lib/store/deletion';
import { workspaceIdOf } from '$lib/store/documents/document-ids';
import type { Store } from '$lib/store/store';
import { deletionsOf, generationOf, recordOf } from '$lib/store/sync-ledger/documents';
import { rescue } from '../rescue/rescue';
import { ownerOf, type Entry } from './batch';

/** By owner. */
type Deletions = Map<string, Pick<Entry, 'generation' | 'seen'>>;

/** Says whether the entries held any. */
export async function followDeletions(store: Store, entries: Entry[]): Promise<boolean> {
  const left: Deletions = new Map();
  for (const { doc, generation, seen } of entries) {
    if (generation === 0 || generation <= (await generationOf(store.db, doc))) continue;
    const known = left.get(ownerOf(doc));
    if (generation > (known?.generation ?? 0) || (seen && generation === known?.generation))
      left.set(ownerOf(doc), { generation, seen });
  }
  const any = left.size > 0;
  while (left.size > 0) for (const owner of await deleteUnchanged(store, left)) left.delete(owner);
  return any;
}

/** Gives the owners that are done. One that is written to while its new work is set aside needs another turn. */
async function deleteUnchanged(store: Store, deletions: Deletions): Promise<string[]> {
  const { db } = store;
  await store.flush();
  const { seq: end = 0 } = (await db.docs.orderBy('seq').last()) ?? {};
  await rescue(store, deletions);
  const [done, erased]: [string[], string[]] = [[], []];
  await store.writeDirectly([], async () => {
    const changed = new Set((await db.docs.where('seq').above(end).primaryKeys()).map(ownerOf));
    for (const [id, { generation, seen }] of deletions) {
      if (changed.has(id)) continue;
      done.push(id);
      if (generation <= (await generationOf(db, id))) continue;
      const workspace = workspaceIdOf(id);
      const documents = workspace === undefined ? [id] : await workspaceDocuments(store, workspace);
      await dropDocuments(db, store.blobs, documents);
      await markDeleted(db, documents);
      const [row, { joining }] = await Promise.all([db.docs.get(id), recordOf(db, id)]);
      const offset = generation - deletionsOf(row);
      await db.syncedDocs.put({ id, offset, generation, seq: row?.seq ?? 0, seen, joining });
      erased.push(...documents);
    }
  });
  await store.noteDeleted(erased);
  return done;
}

import { workspaceDocuments } from '../conversations/delete';
import { secureCopies } from '../conversations/unsaved-copies';
import { dropDocuments, markDeleted } from '../deletion';
import { workspaceIdOf } from '../documents/document-ids';
import type { Store } from '../store';
import { deletionCount, generationOf, readRecord } from './documents';
import { ownerOf, type Entry } from './entries';

/** Deletions that other devices have made, by owner. */
export type Deletions = Map<string, Pick<Entry, 'generation' | 'seen'>>;

/**
 * Deletes each owner's documents and moves it to the new generation, unless one of them has changed after sequence
 * number `end`. Returns the owners that are done.
 */
export async function deleteUnchanged(store: Store, deletions: Deletions, end: number): Promise<string[]> {
  const { db } = store;
  const [done, erased]: [string[], string[]] = [[], []];
  if (deletions.size > 0) await secureCopies(store);
  await store.writeDirectly([], async () => {
    const changed = new Set((await db.docs.where('seq').above(end).primaryKeys()).map(ownerOf));
    for (const [id, { generation, seen }] of deletions) {
      if (changed.has(id)) continue;
      done.push(id);
      if (generation <= (await generationOf(store, id))) continue;
      const workspace = workspaceIdOf(id);
      const documents = workspace === undefined ? [id] : await workspaceDocuments(store, workspace);
      await dropDocuments(db, store.blobs, documents);
      await markDeleted(db, documents);
      const [row, { joining }] = await Promise.all([db.docs.get(id), readRecord(store, id)]);
      const offset = generation - deletionCount(row);
      await db.syncedDocs.put({ id, offset, generation, seq: row?.seq ?? 0, seen, joining });
      erased.push(...documents);
    }
  });
  await store.noteDeleted(erased);
  return done;
}

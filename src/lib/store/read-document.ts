/** Reads a whole document from the log, without opening it. */
import * as Y from 'yjs';
import type { Database } from './database';
import type { Store } from './store';

/** Builds a document from updates. Returns undefined if one is unreadable or missing. */
export function documentFrom(updates: Uint8Array[]): Y.Doc | undefined {
  const doc = new Y.Doc();
  try {
    doc.transact(() => updates.forEach((update) => Y.applyUpdate(doc, update)));
  } catch {
    return undefined;
  }
  return doc.store.pendingStructs || doc.store.pendingDs ? undefined : doc;
}

export async function storedUpdates(db: Database, id: string): Promise<Uint8Array[]> {
  return (await db.updatesOf(id).toArray()).map(({ data }) => data);
}

/**
 * Returns a document's committed updates followed by this tab's unsaved ones, and the hashes of the blobs that it
 * refers to.
 */
export async function readDocument(
  store: Store,
  id: string,
): Promise<{ updates: Uint8Array[]; hashes: string[] }> {
  const { db } = store;
  const unsaved = store.unsaved().flatMap((document) => (document.id === id ? document.unsaved : []));
  const unsavedRefs = store.blobs.unsaved.filter(({ doc }) => doc === id);
  const [stored, refs] = await db.transaction('r', db.updates, db.blobRefs, () =>
    Promise.all([storedUpdates(db, id), db.refsOf(id).toArray()]),
  );
  return {
    updates: [...stored, ...unsaved],
    hashes: [...new Set([...refs, ...unsavedRefs].map(({ hash }) => hash))],
  };
}

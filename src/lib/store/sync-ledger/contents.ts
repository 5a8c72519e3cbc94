/** The committed file contents, as sync reads and adds them. */
import type { BlobRow } from '../database';
import type { Store } from '../store';

export function storedContent({ db }: Store, hash: string): Promise<BlobRow | undefined> {
  return db.blobs.get(hash);
}

/** Every reference of a document to a content. */
export function contentRefs({ db }: Store): Promise<[doc: string, hash: string][]> {
  return db.blobRefs.toCollection().primaryKeys();
}

/** The hashes of the contents that documents refer to and that this device lacks. */
export function missingContents(store: Store): Promise<string[]> {
  const { db } = store;
  return db.transaction('r', db.blobs, db.blobRefs, async () => {
    const stored = new Set(await db.blobs.toCollection().primaryKeys());
    const named = new Set((await contentRefs(store)).map(([, hash]) => hash));
    return [...named].filter((hash) => !stored.has(hash));
  });
}

/** Stores a downloaded content, unless no document refers to it any longer. */
export async function saveDownloaded({ db }: Store, hash: string, row: BlobRow): Promise<void> {
  await db.write(async () => (await db.blobRefs.where({ hash }).count()) > 0 && db.blobs.put(row));
}

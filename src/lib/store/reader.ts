import { Blobs } from './blobs';
import { Database } from './database';
import { storedUpdates } from './read-document';
import type { Store } from './store';

/** What the functions that only read committed data need. A `Store` is one. */
export type StoreReader = Pick<Store, 'db' | 'blobs'>;

/** For a worker, which reads what the tabs commit and writes nothing. */
export function openReader(storeName: string): StoreReader {
  const db = new Database(storeName);
  return { db, blobs: new Blobs(db, () => undefined) };
}

export function readDeviceId({ db }: StoreReader): Promise<string> {
  return db.device.get('id') as Promise<string>;
}

/** The Yjs updates that are committed to a document, oldest first. A deleted document has none. */
export function readUpdates({ db }: StoreReader, id: string): Promise<Uint8Array[]> {
  return storedUpdates(db, id);
}

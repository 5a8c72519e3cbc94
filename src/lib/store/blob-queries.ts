/** A document can refer to a blob that is not on this device, because sync fetches large ones only when they are needed. */
import type { Database } from './database';
import type { StoreReader } from './reader';

/** Past this many hashes, reading all keys in pages is quicker than asking for each hash. */
const MANY_HASHES = 200;
const PAGE_KEYS = 5000;

/** Those of the hashes whose blobs are committed on this device. */
export async function storedHashes({ db }: StoreReader, hashes: string[]): Promise<string[]> {
  return [...(await storedAmong(db, hashes))];
}

export async function storedAmong({ blobs }: Database, hashes: string[]): Promise<Set<string>> {
  if (hashes.length <= MANY_HASHES) {
    const counts = await Promise.all(hashes.map((hash) => blobs.where({ hash }).count()));
    return new Set(hashes.filter((_, at) => counts[at]));
  }
  const [wanted, stored] = [new Set(hashes), new Set<string>()];
  for (let last: string | undefined = ''; last !== undefined;) {
    const page: string[] = await blobs.where('hash').above(last).limit(PAGE_KEYS).primaryKeys();
    for (const hash of page) if (wanted.has(hash)) stored.add(hash);
    last = page[PAGE_KEYS - 1];
  }
  return stored;
}

/** Whether any document refers to the blob, whether or not it is on this device. */
export async function isReferenced({ db }: StoreReader, hash: string): Promise<boolean> {
  return (await db.blobRefs.where({ hash }).first()) !== undefined;
}

/** Those of the hashes that the document does not refer to. */
export async function hashesNotReferencedBy(
  { db }: StoreReader,
  doc: string,
  hashes: string[],
): Promise<string[]> {
  const refs = await db.blobRefs.bulkGet(hashes.map((hash) => [doc, hash]));
  return hashes.filter((_, at) => !refs[at]);
}

/** Fetches those of the blobs that some document refers to and that are not on this device yet. */
export async function fetchMissingBlobs(store: StoreReader, hashes: string[]): Promise<void> {
  const stored = new Set(await storedHashes(store, hashes));
  const missing = hashes.filter((hash) => !stored.has(hash));
  const refs = await store.db.blobRefs.where('hash').anyOf(missing).toArray();
  for (const hash of new Set(refs.map(({ hash }) => hash))) await store.blobs.obtain(hash);
}

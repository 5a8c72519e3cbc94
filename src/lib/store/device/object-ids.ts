/**
 * Remembers which blob holds which Git object, so that a content is downloaded once. Each document has its own list,
 * which is deleted with it. An entry is only a hint, since its blob may have been erased.
 */
import { objectIdsKey } from '../documents/document-ids';
import type { Store } from '../store';

/** By Git's id, the hash of a blob. The hash is empty for a binary file that has not been downloaded. */
export type ObjectIds = Map<string, string>;

export async function rememberObjects(store: Store, doc: string, objects: ObjectIds): Promise<void> {
  await store.slot<ObjectIds>(objectIdsKey(doc)).update((known) => merged([known ?? new Map(), objects]));
}

/** What all documents on this device remember. */
export async function knownObjects({ db }: Store): Promise<ObjectIds> {
  return merged((await db.device.where(':id').startsWith(objectIdsKey('')).toArray()) as ObjectIds[]);
}

function merged(lists: ObjectIds[]): ObjectIds {
  const all: ObjectIds = new Map();
  for (const list of lists) for (const [sha, hash] of list) if (!all.get(sha)) all.set(sha, hash);
  return all;
}

/**
 * Remembers which blob holds which Git object, so that a content is downloaded once. The list is a workspace's derived
 * data: it stays on this device, and is deleted with the workspace. An entry is only a hint, since a blob may be erased.
 */
import { encodeText } from '$lib/base/text';
import { derivedKeyOf } from './blobs';
import type { BlobRow } from './database';
import { workspaceDoc } from './documents/document-ids';
import type { Store } from './store';

/** By Git's id, the hash of a blob. The hash is empty for a binary file that has not been downloaded. */
export type ObjectIds = Map<string, string>;

export function rememberObjects({ db }: Store, workspace: string, objects: ObjectIds): Promise<void> {
  const key = derivedKeyOf(workspaceDoc(workspace));
  return db.write(async () => {
    if ((await db.docs.get(workspaceDoc(workspace)))?.deleted) return;
    const all = merged([objects, parse(await db.blobs.get(key))]);
    await db.blobs.put({ hash: key, data: encodeText(JSON.stringify([...all])), deflated: false });
  });
}

/** What all workspaces on this device remember. */
export async function knownObjects({ db }: Store): Promise<ObjectIds> {
  const lists: ObjectIds[] = [];
  await db.blobs
    .where('hash')
    .startsWith(derivedKeyOf(workspaceDoc('')))
    .each((row) => lists.push(parse(row)));
  return merged(lists);
}

function parse(row: BlobRow | undefined): ObjectIds {
  return new Map(row && (JSON.parse(new TextDecoder().decode(row.data)) as [string, string][]));
}

function merged(lists: ObjectIds[]): ObjectIds {
  const all: ObjectIds = new Map();
  for (const list of lists) for (const [sha, hash] of list) if (!all.get(sha)) all.set(sha, hash);
  return all;
}

/** Two things can be lost when an update from elsewhere is merged. Both are put right with the whole document at hand. */
import Dexie from 'dexie';
import * as Y from 'yjs';
import { encodeText } from '$lib/domain/text';
import { Blobs, deflate } from './blobs';
import type { Database } from './database';
import { SETTINGS_DOC, workspaceDoc } from './document-ids';
import { FileTable } from './file-table';
import { keepOverwritten, mayOverwrite } from './overwritten';
import { namedContents, PRUNINGS, revisionText } from './revision-text';

/** It reads only the update, and is false for nearly all. */
export function needsMending(id: string, update: Uint8Array): boolean {
  if (id === SETTINGS_DOC) return true;
  const items = Y.decodeUpdate(update).structs.filter((struct) => struct instanceof Y.Item);
  return items.some((item) => (item.parent as unknown) === PRUNINGS || mayOverwrite(id, item));
}

/**
 * Call it inside the transaction, once `update` has been applied to `doc`, and store what it changes in `doc` with that.
 * `stored` is the document's log from before.
 */
export async function mend(
  db: Database,
  id: string,
  doc: Y.Doc,
  stored: Uint8Array[],
  update: Uint8Array,
): Promise<void> {
  if (stored.length === 0) return;
  keepOverwritten(id, doc, stored, update);
  if (id.startsWith(workspaceDoc('')) && doc.getMap(PRUNINGS).size > 0)
    for (const side of [stored, [update]]) await keepOrphans(db, id, new FileTable(doc), side);
}

/** One side may have pruned revisions that the other's patches or proposals are read through. Those are stored whole. */
async function keepOrphans(db: Database, id: string, merged: FileTable, side: Uint8Array[]): Promise<void> {
  const { revisions } = merged;
  const named = namedContents(merged);
  const orphans = revisions.value.filter(({ patch, parent = '' }) => patch && !revisions.get(parent));
  if (orphans.length + named.size === 0) return;

  const doc = new Y.Doc();
  doc.transact(() => side.forEach((update) => Y.applyUpdate(doc, update)));
  const table = new FileTable(doc);
  const lost = table.revisions.value.filter(
    ({ id, hash, patch }) => patch && named.has(hash) && !revisions.get(id),
  );
  for (const { id: revisionId, hash } of [...orphans, ...lost]) {
    const readable = table.revisions.get(revisionId);
    const root = readable && table.revisions.chain(readable)[0];
    const row = root && (await db.blobs.get(root.hash));
    if (!row) continue;
    const blobs = new Blobs(db, () => undefined);
    blobs.unsaved.push({ doc: id, hash: row.hash, row });
    const data = await Dexie.waitFor(
      revisionText(blobs, table, readable).then((text) => deflate(encodeText(text))),
    );
    await db.blobs.put({ hash, data, deflated: true });
    await db.blobRefs.put({ doc: id, hash });
    const kept = revisions.get(revisionId);
    if (kept) revisions.put({ ...kept, patch: undefined });
  }
}

/**
 * A revision is orphaned when one device prunes the revisions that it is a patch of, or erases its file, while another
 * device works on it. The copy of the workspace from before the merge still has what is needed to save that work.
 */
import Dexie from 'dexie';
import * as Y from 'yjs';
import { encodeText } from '$lib/base/text';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import { Blobs, deflate } from '../blobs';
import type { Database } from '../database';
import { FileTable } from '../documents/file-table';
import { pinnedContents, Prunings } from '../documents/prunings';
import { revisionId } from '../documents/revision-list';
import { revisionText } from '../revision-text';

/** A merge has two sides: this device's copy, and the one that came from a paired device or a backup. */
export type SideOrigin = 'here' | 'paired' | 'backup';

/**
 * Saves the orphaned revisions of one side by storing their content whole. `side` is that side's updates, and `doc` is
 * the merged document.
 */
export async function recoverOrphanedRevisions(
  db: Database,
  id: string,
  doc: Y.Doc,
  side: Uint8Array[],
  origin: SideOrigin,
): Promise<void> {
  const [merged, before] = [new FileTable(doc), new FileTable(new Y.Doc())];
  before.doc.transact(() => side.forEach((update) => Y.applyUpdate(before.doc, update)));
  const storeWhole = (revision: Revision): Promise<boolean> => storeContent(db, id, before, revision);
  const { revisions } = merged;
  const pinned = pinnedContents(merged);
  const prunings = new Prunings(doc);
  // A paired device rebases its own patches when the pruning reaches it. Storing them whole here would keep the pruned
  // text.
  const leftToPairedDevice = new Set(
    revisions.value.flatMap(({ id, file }) => (origin === 'paired' && prunings.kept.has(id) ? file : [])),
  );

  for (const revision of before.revisions.value.filter(
    ({ patch, file }) => patch && !leftToPairedDevice.has(file),
  )) {
    const kept = revisions.get(revision.id);
    if (!kept && pinned.has(revision.hash)) await storeWhole(revision);
    else if (kept?.patch && !revisions.get(kept.parent ?? '') && (await storeWhole(revision)))
      revisions.put({ ...kept, patch: undefined });
  }
  const withRevisions = new Set(revisions.value.map(({ file }) => file));
  for (const file of before.index.value.byId.values())
    if (withRevisions.has(file.id) && !merged.records.get(file.id)) restoreFile(merged, file);

  const acceptedErasures = origin === 'here' ? prunings.listed : undefined;
  // Format 1 records no pruning, and its deletions can arrive ahead of the revision that it kept.
  const mayAcceptErasure = origin === 'here' && prunings.count > new Prunings(before.doc).count;
  for (const file of erasedInUse(before, merged, acceptedErasures)) {
    if (await storeWhole(file.revision)) restoreFile(merged, file, file.revision);
    else if (mayAcceptErasure && merged.records.get(file.id) && !merged.typed.get(file.id))
      acceptErasure(merged, file);
  }
}

/** The files that the merge has left without revisions, though they were restored, renamed or typed in meanwhile. */
export function erasedInUse(
  before: FileTable,
  merged: FileTable,
  acceptedErasures?: Set<string>,
): WorkspaceFile[] {
  const withRevisions = new Set(merged.revisions.value.map(({ file }) => file));
  return [...before.index.value.byId.values()].filter(({ id, deleted, revision }) => {
    if (withRevisions.has(id)) return false;
    if (merged.typed.get(id)) return true;
    const record = merged.records.get(id);
    return record ? !record.deleted : !deleted && acceptedErasures?.has(revision.id);
  });
}

/**
 * Leaves the file erased, because this device cannot get its content. A device that has the content still restores it.
 */
function acceptErasure(table: FileTable, { id, revision }: WorkspaceFile): void {
  const prunings = new Prunings(table.doc);
  table.doc.transact(() => {
    table.records.delete(id);
    prunings.noteRemoved([revision.id]);
    prunings.add();
  });
}

/**
 * Restores an erased file. The erasing device has deleted its canvas permanently, and a canvas is named after its first
 * revision, so `last` is stored again under a new id.
 */
function restoreFile(
  table: FileTable,
  { revision: _revision, ...record }: WorkspaceFile,
  last?: Revision,
): void {
  table.doc.transact(() => {
    if (!table.records.get(record.id)) table.records.put(record);
    table.canvases.delete(record.id);
    table.typed.delete(record.id);
    // Other devices have kept what this file might need. A new pruning tells them to remove the rest.
    new Prunings(table.doc).add();
    if (!last) return;
    const next = { ...last, number: last.number + 1, parent: last.id, patch: undefined };
    table.revisions.put({ ...next, id: revisionId(next) });
  });
}

/**
 * Stores a revision's content as a blob, which sync will upload. Returns false if this device cannot read the content.
 */
async function storeContent(
  db: Database,
  doc: string,
  table: FileTable,
  revision: Revision,
): Promise<boolean> {
  const { hash } = revision;
  if ((await db.blobs.where({ hash }).count()) === 0) {
    const row = await db.blobs.get(table.revisions.chain(revision)[0]?.hash ?? '');
    if (!row) return false;
    const blobs = new Blobs(db, () => undefined);
    blobs.putPacked(doc, row);
    const text = revisionText(blobs, table, revision);
    const data = await Dexie.waitFor(text.then(encodeText).then(deflate));
    await db.blobs.put({ hash, data, deflated: true });
  }
  await db.blobRefs.put({ doc, hash });
  return true;
}

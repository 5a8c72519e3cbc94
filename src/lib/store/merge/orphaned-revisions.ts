/** One device may prune revisions, or erase a file, while another works on them. The other's copy from before the merge has what that work needs. */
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

/** Where one of the two copies comes from that a document was merged from. */
export type SideOrigin = 'here' | 'paired' | 'backup';

/** `side` holds the updates of one of the two copies that `doc` was merged from. */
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
  // A paired device will hear of the pruning, and move its patches. Stored whole, they would hold the pruned text.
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

/** Lets the erasure stand, as the content is neither here nor in the bucket. A device that has it still brings the file back. */
function acceptErasure(table: FileTable, { id, revision }: WorkspaceFile): void {
  const prunings = new Prunings(table.doc);
  table.doc.transact(() => {
    table.records.delete(id);
    prunings.noteRemoved([revision.id]);
    prunings.add();
  });
}

/** The device that erased the file has deleted its canvas for good, so it starts again from a revision with a new id. */
function restoreFile(
  table: FileTable,
  { revision: _revision, ...record }: WorkspaceFile,
  last?: Revision,
): void {
  table.doc.transact(() => {
    if (!table.records.get(record.id)) table.records.put(record);
    table.canvases.delete(record.id);
    table.typed.delete(record.id);
    // Other devices have kept what this file might need, and can now let go of the rest.
    new Prunings(table.doc).add();
    if (!last) return;
    const next = { ...last, number: last.number + 1, parent: last.id, patch: undefined };
    table.revisions.put({ ...next, id: revisionId(next) });
  });
}

/** Gives the document a blob of the revision's content, which sync sends anew. False if it cannot be read here. */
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
    blobs.unsaved.push({ doc, hash: row.hash, row });
    const text = revisionText(blobs, table, revision);
    const data = await Dexie.waitFor(text.then(encodeText).then(deflate));
    await db.blobs.put({ hash, data, deflated: true });
  }
  await db.blobRefs.put({ doc, hash });
  return true;
}

/** The two ways in which revisions go for good. */
import type { Revision } from '$lib/domain/files';
import { newId } from '$lib/domain/ids';
import { canvasDoc } from '$lib/store/document-ids';
import type { FileTable } from '$lib/store/file-table';
import { namedContents, PRUNINGS, revisionText } from '$lib/store/revision-text';
import { noteForeign } from './foreign';
import { free } from './free';
import type { Volume } from './volume';
import type { Workspace } from './workspace';

/** All but the last. */
export function prunable(revisions: Revision[]): Revision[] {
  return revisions.slice(0, -1);
}

/** Deletes a file's old revisions. */
export async function prune(workspace: Workspace, id: string): Promise<void> {
  const volume = workspace.volumeOf(id);
  const dropped = await volume.queue.run(async () => {
    const all = workspace.revisions(id);
    const old = prunable(all);
    const bases = await storeWhole(volume, id, old);
    volume.table.doc.transact(() => {
      noteForeign(volume.table, all);
      dropRevisions(volume.table, old);
      relink(volume.table, id);
    });
    return { hashes: old.map(({ hash }) => hash), bases };
  });
  await free(volume, dropped.hashes, dropped.bases);
}

/** Deletes files with all of their revisions. One that is no longer marked as deleted is left alone. */
export async function eraseFiles(volume: Volume, ids: string[]): Promise<void> {
  const { table, store } = volume;
  const erased = await volume.queue.run(() => {
    const doomed = new Set(ids.filter((id) => table.records.get(id)?.deleted));
    const canvases = [...doomed].flatMap((id) => table.canvases.get(id) ?? []);
    const revisions = table.revisions.value.filter(({ file }) => doomed.has(file));
    const proposals = table.proposals.value.filter(({ file }) => doomed.has(file));
    table.doc.transact(() => {
      dropRevisions(table, revisions);
      for (const { id } of proposals) table.proposals.delete(id);
      for (const records of [table.records, table.canvases, table.typed, table.restored])
        for (const id of doomed) records.delete(id);
    });
    return Promise.resolve({
      hashes: [...revisions, ...canvases, ...proposals].map(({ hash }) => hash),
      documents: canvases.map(({ revision }) => canvasDoc(volume.id, revision)),
    });
  });
  await free(volume, erased.hashes);
  if (erased.documents.length > 0) await store.delete(erased.documents);
}

/** Stores whole what is kept but is read through revisions that will go. Gives the blobs that it was read from. */
async function storeWhole(volume: Volume, file: string, old: Revision[]): Promise<string[]> {
  const { table, store } = volume;
  const gone = new Set(old.map(({ id }) => id));
  const named = namedContents(table);
  const bases: string[] = [];
  for (const revision of table.index.value.revisions.get(file) ?? []) {
    const isKept = !gone.has(revision.id);
    if (!revision.patch || !(isKept ? gone.has(revision.parent ?? '') : named.has(revision.hash))) continue;
    bases.push(table.revisions.chain(revision)[0]?.hash ?? '');
    await volume.putBlob(await revisionText(store.blobs, table, revision));
    if (isKept) table.revisions.put({ ...revision, patch: undefined });
  }
  return bases;
}

/** Has each revision whose parent is gone take in the one before it, so that the gap is not taken for a fork. */
function relink({ revisions }: FileTable, file: string): void {
  const kept = revisions.value.flatMap(
    (revision) => (revision.file === file && revisions.get(revision.id)) || [],
  );
  for (const [at, revision] of kept.entries()) {
    const before = kept[at - 1];
    if (!before || revision.patch || revisions.get(revision.parent ?? '')) continue;
    revisions.put({ ...revision, merged: [before.id] });
  }
}

function dropRevisions(table: FileTable, old: Revision[]): void {
  if (old.length === 0) return;
  table.doc.transact(() => {
    for (const { id } of old) table.revisions.delete(id);
    table.doc.getMap(PRUNINGS).set(newId(), Date.now());
  });
}

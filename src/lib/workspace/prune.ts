/** The two ways in which revisions go for good. */
import type { Revision } from '$lib/domain/files';
import type { Proposal } from '$lib/domain/proposals';
import { canvasDoc } from '$lib/store/document-ids';
import type { FileTable } from '$lib/store/file-table';
import { labelOf, neededContents, Prunings } from '$lib/store/prunings';
import { revisionText } from '$lib/store/revision-text';
import { noteForeign } from './foreign';
import { freePruned } from './free';
import type { Volume } from './volume';
import type { Workspace } from './workspace';

/** Deletes all of a file but its present text: the old revisions, and `offers`, each of which holds a whole earlier text. */
export async function prune(
  workspace: Workspace,
  id: string,
  offers: Proposal[] = workspace.proposals(id),
): Promise<void> {
  const volume = workspace.volumeOf(id);
  const { table, store } = volume;
  await volume.reconcile();
  const dropped = await volume.queue.run(async () => {
    // This also stores the text of a canvas, which can then do without its starting content.
    await volume.gather(id);
    const [kept, ...old] = workspace.revisions(id).toReversed();
    if (!kept) return { hashes: [], bases: [] };
    const canvas = table.canvases.get(id);
    const contents = offers.flatMap(({ hash, base }) => [hash, base]);
    const hashes = [...blobsOf(old), ...contents, ...(canvas ? [canvas.hash] : [])];
    const bases = await storeWhole(volume, kept, old, offers);
    table.doc.transact(() => {
      noteForeign(table, [kept, ...old].reverse());
      new Prunings(table.doc).noteKept(kept.id, canvas);
      drop(table, old, offers, hashes);
    });
    return { hashes, bases };
  });
  await store.awaiting(freePruned(volume, dropped.hashes, dropped.bases));
}

/** Deletes files with all of their revisions. One that is no longer marked as deleted is left alone. */
export async function eraseFiles(volume: Volume, ids: string[]): Promise<void> {
  const { table, store } = volume;
  const erased = await volume.queue.run(() => {
    const doomed = new Set(ids.filter((id) => table.records.get(id)?.deleted));
    if (doomed.size === 0) return Promise.resolve(undefined);
    const canvases = [...doomed].flatMap((id) => table.canvases.get(id) ?? []);
    const revisions = table.revisions.value.filter(({ file }) => doomed.has(file));
    const offers = table.proposals.value.filter(({ file }) => doomed.has(file));
    const hashes = [...blobsOf(revisions), ...[...canvases, ...offers].map(({ hash }) => hash)];
    table.doc.transact(() => {
      for (const records of [table.records, table.canvases, table.typed, table.restored])
        for (const id of doomed) records.delete(id);
      drop(table, revisions, offers, hashes);
    });
    return Promise.resolve({
      hashes,
      documents: canvases.map(({ revision }) => canvasDoc(volume.id, revision)),
    });
  });
  if (!erased) return;
  await store.awaiting(freePruned(volume, erased.hashes));
  // With storage full, there has been no sweep to delete them.
  if (erased.documents.length > 0 && store.state.value.status === 'failed')
    await store.delete(erased.documents);
}

function blobsOf(revisions: Revision[]): string[] {
  return revisions.flatMap(({ hash, patch }) => (patch ? [] : hash));
}

/** Stores whole what stays but is read through revisions that will go. Gives the blobs that it was read from. */
async function storeWhole(
  volume: Volume,
  kept: Revision,
  old: Revision[],
  offers: Proposal[],
): Promise<string[]> {
  const { table, store } = volume;
  const staying = table.proposals.value.filter(({ id }) => !offers.some((offer) => offer.id === id));
  const named = new Set(staying.flatMap(({ hash, base }) => [hash, base]));
  const patched = [kept, ...old.filter(({ hash }) => named.has(hash))].filter(({ patch }) => patch);
  const bases = patched.map((revision) => table.revisions.chain(revision)[0]?.hash ?? '');
  const texts = await Promise.all(patched.map((revision) => revisionText(store.blobs, table, revision)));
  await store.atomically(async () => {
    for (const text of texts) await volume.putBlob(text);
    if (kept.patch) table.revisions.put({ ...kept, patch: undefined });
  });
  return bases;
}

function drop(table: FileTable, revisions: Revision[], offers: Proposal[], hashes: string[]): void {
  const prunings = new Prunings(table.doc);
  for (const { id } of revisions) table.revisions.delete(id);
  for (const { id } of offers) table.proposals.delete(id);
  prunings.add();
  const needed = neededContents(table);
  prunings.noteRemoved(hashes.filter((hash) => !needed.has(hash)).map(labelOf));
}

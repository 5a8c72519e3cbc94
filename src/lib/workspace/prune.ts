/** The two ways in which revisions go for good. */
import type { Revision } from '$lib/domain/files';
import { canvasDoc, workspaceDoc } from '$lib/store/document-ids';
import { lastForeign } from './revisions';
import type { Volume } from './volume';
import type { Workspace } from './workspace';

/** All but the last, and the last foreign one. */
export function prunable(revisions: Revision[]): Revision[] {
  const foreign = lastForeign(revisions);
  return revisions.slice(0, -1).filter((revision) => revision !== foreign);
}

/** Deletes a file's old revisions. */
export function prune(workspace: Workspace, id: string): Promise<void> {
  const volume = workspace.volumeOf(id);
  return volume.queue.run(() => dropRevisions(volume, prunable(workspace.revisions(id))));
}

/** Deletes files with all of their revisions. One that is no longer marked as deleted is left alone. */
export function eraseFiles(volume: Volume, ids: string[]): Promise<void> {
  const { table, store } = volume;
  return volume.queue.run(async () => {
    const doomed = new Set(ids.filter((id) => table.records.get(id)?.deleted));
    const canvases = [...doomed].flatMap((id) => table.canvases.get(id) ?? []);
    const revisions = table.revisions.value.filter(({ file }) => doomed.has(file));
    await dropRevisions(volume, revisions);
    await store.delete(canvases.map(({ revision }) => canvasDoc(volume.id, revision)));
  });
}

/** It frees the contents that nothing else in the workspace needs. */
async function dropRevisions({ id, table, store }: Volume, old: Revision[]): Promise<void> {
  table.doc.transact(() => old.forEach((revision) => table.revisions.delete(revision.id)));
  const needed = new Set([
    ...[...table.revisions.value, ...table.canvases.value].map(({ hash }) => hash),
    ...table.proposals.value.flatMap(({ hash, base }) => [hash, base]),
  ]);
  const unused = old.map(({ hash }) => hash).filter((hash) => !needed.has(hash));
  await store.blobs.release(workspaceDoc(id), unused);
}

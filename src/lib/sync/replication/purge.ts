/** A sweep removes pruned data from this device. A purge then removes the same data from the bucket. */
import * as Y from 'yjs';
import { workspaceDoc, workspaceIdOf } from '$lib/store/documents/document-ids';
import { shortHash } from '$lib/store/documents/prunings';
import type { Store } from '$lib/store/store';
import { batchesOfOwners } from '$lib/store/sync-ledger/batches';
import type { Entry, EntryBlob } from '$lib/store/sync-ledger/entries';
import { purgeTargets, recordPurged, strippedUpdate, type PurgeTarget } from '$lib/store/sync-ledger/pruned';
import { isChange, type Batch } from './batch';
import type { BatchLog } from './batch-log';
import type { LargeFiles } from './large-files';

/** Rewrites the batches that hold pruned data, and deletes pruned large contents. Call it after sending. */
export async function purge(store: Store, batches: BatchLog, files: LargeFiles): Promise<void> {
  const targets = await purgeTargets(store);
  if (targets.size === 0) return;

  const records = await batchesOfOwners(store, (owner) => targets.has(owner));
  await batches.rewrite(records, async (group) => {
    const cleaned = new Map<string, Batch>();
    for (const target of targets.values())
      for (const [name, batch] of await withoutPruned(store, files, target, new Map([...group, ...cleaned])))
        cleaned.set(name, batch);
    return cleaned;
  });
  // A batch disappeared meanwhile, so its entries are in a snapshot that this device has not read yet.
  if (batches.needsReconcile) return;
  for (const [owner, { pruned, generation, finish }] of targets) {
    if (pruned.awaited.size === 0) await files.deleteOwnExcept(pruned.neededContents, owner, generation);
    await finish();
  }
}

/** Returns the batches that hold pruned data of a workspace, each with that data removed. */
async function withoutPruned(
  store: Store,
  files: LargeFiles,
  { pruned, swept, generation }: PurgeTarget,
  group: Map<string, Batch>,
): Promise<Map<string, Batch>> {
  const { workspace, awaited } = pruned;
  const owner = workspaceDoc(workspace);
  const removed: string[] = [];
  const large: string[] = [];
  // A large content stays while it is awaited: the device that restored its file may never have downloaded it.
  const isGone = (blob: EntryBlob): boolean =>
    pruned.isContentUnused(blob.hash) && ('data' in blob || !awaited.has(shortHash(blob.hash)));
  const cleanEntry = (entry: Entry): Entry[] => {
    if (pruned.isCanvasUnused(entry.doc)) {
      removed.push(entry.doc);
      return [];
    }
    const gone = entry.doc === owner ? entry.blobs.filter(isGone) : [];
    removed.push(...gone.map(({ hash }) => shortHash(hash)));
    large.push(...gone.flatMap((blob) => ('data' in blob ? [] : blob.hash)));
    const update = strippedUpdate(entry, swept);
    if (!update && gone.length === 0) return [entry];
    const blobs = entry.blobs.filter((blob) => !gone.includes(blob));
    return [{ ...entry, update: update ?? entry.update, blobs }];
  };

  const cleaned = new Map<string, Batch>();
  for (const [name, batch] of group) {
    const entries = batch.entries.flatMap((entry) =>
      isChange(entry) && workspaceIdOf(entry.doc) === workspace && entry.generation === generation
        ? cleanEntry(entry)
        : [entry],
    );
    if (batch.entries.some((entry, at) => entry !== entries[at])) cleaned.set(name, { ...batch, entries });
  }
  const [first] = cleaned.values();
  first?.entries.push(await workspaceSnapshot(files, pruned, generation));

  if (removed.length > 0) await recordPurged(store, workspace, removed);
  await files.delete(large, owner, generation);
  return cleaned;
}

/**
 * An entry with the whole workspace document and its kept texts. Stripped revisions look deleted, so a device that
 * receives them must get the pruning and the kept texts in the same batch, or it could not save its own work.
 */
async function workspaceSnapshot(
  files: LargeFiles,
  { workspace, table, prunings }: PurgeTarget['pruned'],
  generation: number,
): Promise<Entry> {
  const kept = table.revisions.value.filter(({ id, binary }) => prunings.kept.has(id) && !binary);
  const blobs = await Promise.all(kept.map(({ hash }) => files.packUploaded(hash)));
  return { doc: workspaceDoc(workspace), generation, update: Y.encodeStateAsUpdate(table.doc), blobs };
}

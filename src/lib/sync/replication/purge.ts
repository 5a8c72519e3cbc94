/** Takes out of the bucket what a sweep has removed from this device. */
import * as Y from 'yjs';
import type { Database } from '$lib/store/database';
import { workspaceDoc, workspaceIdOf } from '$lib/store/documents/document-ids';
import { filesTouched, shortHash } from '$lib/store/documents/prunings';
import type { Store } from '$lib/store/store';
import { PrunedWorkspace } from '$lib/store/sweep/pruned-workspace';
import { stripDeleted } from '$lib/store/sweep/strip-deleted';
import { lastSweep, TO_PURGE, TO_SWEEP } from '$lib/store/sweep/sweep';
import { storeChanges, type SweepResult } from '$lib/store/sweep/sweep-workspace';
import { generationOf, recordOf } from '$lib/store/sync-ledger/documents';
import { isChange, type Batch, type Entry } from './batch';
import type { Batches } from './batch-log';
import type { Files } from './large-files';

/** Has each workspace swept again of which the entries hold something pruned, as those of a device that had not heard do. */
export async function noticePruned(db: Database, entries: Entry[]): Promise<void> {
  for (const workspace of new Set(entries.flatMap(({ doc }) => workspaceIdOf(doc) ?? []))) {
    const swept = await lastSweep(db, workspace);
    if (!swept) continue;
    const [removed, erased] = [new Set(swept.removed), new Set(swept.erased)];
    const isPruned = (entry: Entry): boolean =>
      removed.has(entry.doc) ||
      entry.blobs.some(({ hash }) => removed.has(shortHash(hash))) ||
      (!!entry.update && filesTouched(entry.doc, entry.update).some((file) => erased.has(file))) ||
      !!strippedUpdate(entry, swept);
    if (entries.some((entry) => workspaceIdOf(entry.doc) === workspace && isPruned(entry)))
      await TO_SWEEP.add(db, workspace);
  }
}

function strippedUpdate({ doc, update }: Entry, { deletions }: SweepResult): Uint8Array | undefined {
  const deleted = deletions[doc];
  return update && deleted && stripDeleted(update, deleted);
}

/** A swept workspace, all of which the bucket has. */
interface Target {
  unused: PrunedWorkspace;
  swept: SweepResult;
  generation: number;
  finish(): Promise<unknown>;
}

/** Rewrites the batches that hold anything pruned, and deletes such large contents. Call it after sending. */
export async function purge(store: Store, batches: Batches, files: Files): Promise<void> {
  const { db } = store;
  const targets = new Map<string, Target>();
  for (const [workspace, finish] of await TO_PURGE.list(db)) {
    const swept = await lastSweep(db, workspace);
    const target = swept && (await db.transaction('r', db.tables, () => targetOf(db, workspace, swept)));
    if (target) targets.set(workspaceDoc(workspace), { ...target, finish });
    else if (!swept) await finish();
  }
  if (targets.size === 0) return;

  const records = await db.syncedBatches
    .filter(({ owners }) => owners.some(([owner]) => targets.has(owner)))
    .toArray();
  await batches.rewrite(records, async (group) => {
    const cleaned = new Map<string, Batch>();
    for (const target of targets.values())
      for (const [name, batch] of await clean(store, files, target, new Map([...group, ...cleaned])))
        cleaned.set(name, batch);
    return cleaned;
  });
  // A batch that went meanwhile is in a snapshot that has yet to be read.
  if (batches.needsAudit) return;
  for (const [owner, { unused, generation, finish }] of targets) {
    if (unused.awaited.size === 0) await files.deleteOwnBut(unused.neededContents, owner, generation);
    await finish();
  }
}

/** Undefined while the bucket lacks some of what takes the place of the pruned. */
async function targetOf(
  db: Database,
  workspace: string,
  swept: SweepResult,
): Promise<Omit<Target, 'finish'> | undefined> {
  for (const id of Object.keys(swept.deletions)) {
    const row = await db.docs.get(id);
    if (!row?.deleted && row?.seq !== (await recordOf(db, id)).seq) return undefined;
  }
  const unused = await PrunedWorkspace.read(db, workspace);
  return unused && { unused, swept, generation: await generationOf(db, workspaceDoc(workspace)) };
}

/** Those of the batches that hold something pruned of a workspace, each without it. */
async function clean(
  store: Store,
  files: Files,
  { unused, swept, generation }: Target,
  group: Map<string, Batch>,
): Promise<Map<string, Batch>> {
  const { workspace, awaited } = unused;
  const owner = workspaceDoc(workspace);
  const removed: string[] = [];
  const large: string[] = [];
  // The device that restored a file may never have fetched its content.
  const isGone = (blob: Entry['blobs'][number]): boolean =>
    unused.isContentUnused(blob.hash) && ('data' in blob || !awaited.has(shortHash(blob.hash)));
  const cleanEntry = (entry: Entry): Entry[] => {
    if (unused.isCanvasUnused(entry.doc)) {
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
  first?.entries.push(await wholeEntry(files, unused, generation));

  if (removed.length > 0) await noteRemoved(store, workspace, removed);
  await files.delete(large, owner, generation);
  return cleaned;
}

/** Stripped revisions read as deleted. A device that meets them first needs the pruning and the kept texts with them, to save its own work. */
async function wholeEntry(
  files: Files,
  { workspace, table, prunings }: PrunedWorkspace,
  generation: number,
): Promise<Entry> {
  const kept = table.revisions.value.filter(({ id, binary }) => prunings.kept.has(id) && !binary);
  const blobs = await Promise.all(kept.map(({ hash }) => files.repack(hash)));
  return { doc: workspaceDoc(workspace), generation, update: Y.encodeStateAsUpdate(table.doc), blobs };
}

function noteRemoved(store: Store, workspace: string, names: string[]): Promise<void> {
  return store.writeDirectly([workspaceDoc(workspace)], async () => {
    const present = await PrunedWorkspace.read(store.db, workspace);
    if (present) await storeChanges(store.db, present, () => present.prunings.noteRemoved(names));
  });
}

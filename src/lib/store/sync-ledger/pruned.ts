/** Connects sweeps, which remove pruned data from this device, with sync, which must remove it from the bucket. */
import { workspaceDoc, workspaceIdOf } from '../documents/document-ids';
import { filesTouched, shortHash } from '../documents/prunings';
import type { Store } from '../store';
import { PrunedWorkspace } from '../sweep/pruned-workspace';
import { stripDeleted } from '../sweep/strip-deleted';
import { lastSweep, TO_PURGE, TO_SWEEP } from '../sweep/sweep';
import { storeChanges, type SweepResult } from '../sweep/sweep-workspace';
import { generationOf, readRecord } from './documents';
import type { Entry } from './entries';

/** A workspace that has been swept and fully sent, so that its pruned data can be removed from the bucket. */
export interface PurgeTarget {
  pruned: PrunedWorkspace;
  swept: SweepResult;
  generation: number;
  /** Takes the workspace off the list of those to purge. */
  finish: () => Promise<unknown>;
}

/** Schedules another sweep where the entries hold pruned data, as those of a device that missed the pruning can. */
export async function sweepAgainIfPruned({ db }: Store, entries: Entry[]): Promise<void> {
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

/** An entry's update without the pruned items. Undefined if it holds none. */
export function strippedUpdate({ doc, update }: Entry, { deletions }: SweepResult): Uint8Array | undefined {
  const deleted = deletions[doc];
  return update && deleted && stripDeleted(update, deleted);
}

/** The workspaces that are ready to be purged, by the id of their document. */
export async function purgeTargets(store: Store): Promise<Map<string, PurgeTarget>> {
  const { db } = store;
  const targets = new Map<string, PurgeTarget>();
  for (const [workspace, finish] of await TO_PURGE.list(db)) {
    const swept = await lastSweep(db, workspace);
    const target = swept && (await db.transaction('r', db.tables, () => readTarget(store, workspace, swept)));
    if (target) targets.set(workspaceDoc(workspace), { ...target, finish });
    else if (!swept) await finish();
  }
  return targets;
}

/** Undefined while the swept documents have unsent changes, because those replace the pruned data. */
async function readTarget(
  store: Store,
  workspace: string,
  swept: SweepResult,
): Promise<Omit<PurgeTarget, 'finish'> | undefined> {
  const { db } = store;
  for (const id of Object.keys(swept.deletions)) {
    const row = await db.docs.get(id);
    if (!row?.deleted && row?.seq !== (await readRecord(store, id)).seq) return undefined;
  }
  const pruned = await PrunedWorkspace.read(db, workspace);
  return pruned && { pruned, swept, generation: await generationOf(store, workspaceDoc(workspace)) };
}

/** Lists in the workspace what was removed from the bucket, so that a device that still needs it uploads it again. */
export function recordPurged(store: Store, workspace: string, names: string[]): Promise<void> {
  return store.writeDirectly([workspaceDoc(workspace)], async () => {
    const present = await PrunedWorkspace.read(store.db, workspace);
    if (present) await storeChanges(store.db, present, () => present.prunings.noteRemoved(names));
  });
}

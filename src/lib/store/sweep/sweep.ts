/**
 * A pruning only marks revisions as deleted. A sweep then removes their data from this device's database, whichever
 * device made the pruning. A sweep works from stored state alone, so the next one repeats any that was interrupted or
 * found storage full.
 */
import { Queue } from '$lib/base/async';
import { newId } from '$lib/base/ids';
import type { Database } from '../database';
import { workspaceDoc, workspaceIdOf } from '../documents/document-ids';
import { PRUNINGS } from '../documents/prunings';
import type { Store } from '../store';
import { sweepWorkspace, type SweepResult } from './sweep-workspace';

/** The slot with the sequence number up to which the log has been searched for prunings. */
const CURSOR = 'sweep/cursor';
/** The slot with the sequence number that the first sweep has reached. It is used until there is a cursor. */
const FIRST_SWEEP_PROGRESS = 'sweep/begun';
/** While there is nothing to sweep, progress is saved only once in this many documents. */
const CURSOR_SAVE_INTERVAL = 100;
const RESULT_PREFIX = 'sweep/done/';

/** Start-up, sync and a pruning can all ask for a sweep at once. */
const queues = new WeakMap<Store, Queue>();

/** A stored set of workspaces that await some work. One that is added again during that work stays in the set. */
class PendingWorkspaces {
  constructor(private readonly prefix: string) {}

  async add(db: Database, workspace: string): Promise<void> {
    await db.device.put([workspace, newId()], this.prefix + workspace);
  }

  /** Maps each workspace to a function that takes it out of the set. Call that when its work is done. */
  async list(db: Database): Promise<Map<string, () => Promise<unknown>>> {
    const rows = (await db.device.where(':id').startsWith(this.prefix).toArray()) as [string, string][];
    const finish = (workspace: string, token: string): Promise<unknown> =>
      db.device
        .where(':id')
        .equals(this.prefix + workspace)
        .and((row) => (row as string[])[1] === token)
        .delete();
    return new Map(rows.map(([workspace, token]) => [workspace, () => finish(workspace, token)]));
  }
}

/** Workspaces to sweep again, because a restore or a sync may have brought pruned data back. */
export const TO_SWEEP = new PendingWorkspaces('sweep/again/');
/** Workspaces that have been swept here, and not yet in the sync bucket. */
export const TO_PURGE = new PendingWorkspaces('sweep/bucket/');

/** The result of a workspace's last sweep, or undefined if it has not been swept since it was last deleted. */
export async function lastSweep(db: Database, workspace: string): Promise<SweepResult | undefined> {
  const swept = (await db.device.get(RESULT_PREFIX + workspace)) as SweepResult | undefined;
  const row = swept && (await db.docs.get(workspaceDoc(workspace)));
  return row && !row.deleted && row.generation === swept.generation ? swept : undefined;
}

/**
 * Sweeps each workspace that has been pruned since its last sweep. The first call checks every workspace, because
 * earlier releases pruned without sweeping.
 */
export function sweep(store: Store): Promise<void> {
  const queue = queues.get(store) ?? new Queue();
  queues.set(store, queue);
  return queue.run(() => sweepChanged(store));
}

async function sweepChanged(store: Store): Promise<void> {
  const { db } = store;
  const [cursor, begun] = (await db.device.bulkGet([CURSOR, FIRST_SWEEP_PROGRESS])) as (number | undefined)[];
  const changed = await db.docs
    .where('seq')
    .above(cursor ?? begun ?? 0)
    .toArray();
  const workspaces = changed.filter(({ id }) => id.startsWith(workspaceDoc('')));
  for (const [at, { id, seq, deleted }] of workspaces.entries()) {
    const workspace = workspaceIdOf(id) ?? '';
    if (deleted) await db.device.delete(RESULT_PREFIX + workspace);
    else if (await mayHoldPruning(db, id, cursor)) await sweepOne(store, workspace, false);
    if (cursor === undefined && (at + 1) % CURSOR_SAVE_INTERVAL === 0)
      await db.device.put(seq, FIRST_SWEEP_PROGRESS);
  }
  for (const [workspace, finish] of await TO_SWEEP.list(db)) {
    await sweepOne(store, workspace, true);
    await finish();
  }
  if (cursor === undefined || workspaces.length > 0 || changed.length > CURSOR_SAVE_INTERVAL)
    await db.device.put(changed.at(-1)?.seq ?? begun ?? 0, CURSOR);
}

/** Sweeps workspaces into which pruned contents may have been put back. After a failure, the next sweep tries again. */
export async function sweepAgain(store: Store, workspaces: Set<string>): Promise<void> {
  if (workspaces.size === 0) return;
  await Promise.all([...workspaces].map((workspace) => TO_SWEEP.add(store.db, workspace)))
    .then(() => sweep(store))
    .catch(() => undefined);
}

/**
 * A cheap test for new prunings. An update contains, as plain text, the name of each map that it adds a key to. The first
 * sweep also looks for format 1's prunings, which only deleted. An update that deletes nothing ends in a zero.
 */
async function mayHoldPruning(db: Database, id: string, cursor: number | undefined): Promise<boolean> {
  const rows = await db.updatesOf(id, cursor).toArray();
  if (cursor === undefined && rows.some(({ data }) => data.at(-1) !== 0)) return true;
  return rows.some(({ data }) => new TextDecoder().decode(data).includes(PRUNINGS));
}

async function sweepOne(store: Store, workspace: string, again: boolean): Promise<void> {
  const { db } = store;
  const last = await lastSweep(db, workspace);
  const swept = await sweepWorkspace(store, workspace, last, again);
  if (!swept) return;
  await db.transaction('rw', db.device, async () => {
    await db.device.put(swept, RESULT_PREFIX + workspace);
    if (swept.deletions !== last?.deletions) await TO_PURGE.add(db, workspace);
  });
}

/**
 * A pruning only marks things as deleted. A sweep then removes them from this device's database, whichever device pruned.
 * It goes by what is stored, so one that is cut short, or finds storage full, is done again by the next.
 */
import { Queue } from '$lib/base/async';
import { newId } from '$lib/base/ids';
import type { Database } from '../database';
import { workspaceDoc, workspaceIdOf } from '../documents/document-ids';
import { PRUNINGS } from '../documents/prunings';
import type { Store } from '../store';
import { sweepWorkspace, type SweepResult } from './sweep-workspace';

/** The place in the log up to which prunings have been looked for. */
const CURSOR = 'sweep/cursor';
/** Until there is a cursor, the place up to which the first sweep has come. */
const FIRST_SWEEP_PROGRESS = 'sweep/begun';
/** A place is stored no more often than it takes to keep the next search short. */
const CURSOR_SAVE_INTERVAL = 100;
const RESULT_PREFIX = 'sweep/done/';

/** Start-up, sync and a pruning can all ask for a sweep at once. */
const queues = new WeakMap<Store, Queue>();

/** A stored set of workspaces. One that is added again while it is being worked on stays in it. */
class PendingWorkspaces {
  constructor(private readonly prefix: string) {}

  async add(db: Database, workspace: string): Promise<void> {
    await db.device.put([workspace, newId()], this.prefix + workspace);
  }

  /** By workspace, what to call once it is done. */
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

/** Workspaces into which something pruned may have come back. */
export const TO_SWEEP = new PendingWorkspaces('sweep/again/');
/** Workspaces that have been swept here, and not yet in the sync bucket. */
export const TO_PURGE = new PendingWorkspaces('sweep/bucket/');

/** Undefined if it has not been swept since it was last deleted. */
export async function lastSweep(db: Database, workspace: string): Promise<SweepResult | undefined> {
  const swept = (await db.device.get(RESULT_PREFIX + workspace)) as SweepResult | undefined;
  const row = swept && (await db.docs.get(workspaceDoc(workspace)));
  return row && !row.deleted && row.generation === swept.generation ? swept : undefined;
}

/** Sweeps each workspace that has been pruned since its last sweep. The first call looks at all, for what earlier releases left. */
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
    else if (cursor === undefined || (await mentionsPruning(db, id, cursor)))
      await sweepOne(store, workspace, false);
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

/** For workspaces into which pruned contents may have been put back. A failure is left to the next sweep. */
export async function sweepAgain(store: Store, workspaces: Set<string>): Promise<void> {
  if (workspaces.size === 0) return;
  await Promise.all([...workspaces].map((workspace) => TO_SWEEP.add(store.db, workspace)))
    .then(() => sweep(store))
    .catch(() => undefined);
}

/** An update spells out the name of each map that it adds a key to. */
async function mentionsPruning(db: Database, id: string, after: number): Promise<boolean> {
  const rows = await db.updatesOf(id, after).toArray();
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

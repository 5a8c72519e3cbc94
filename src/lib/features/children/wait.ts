import { takeTurns } from '$lib/agent/loop/team';
import type { Run } from '$lib/agent/run';
import { withHandle } from '$lib/base/pool';
import { until } from '$lib/base/signal';
import { readRows } from '$lib/store/conversations/rows';
import { childrenIn, childOutcome, runningChildren } from './log';
import { isAwaited } from './model';
import { awaitedChildren, childNotice } from './reports';

async function reportChildren(run: Run): Promise<boolean> {
  const notice = await childNotice(run);
  if (notice) run.append({ kind: 'context', ...notice });
  return notice !== undefined;
}

/**
 * Keeps the run going while its children work, and gives the model a turn once they have all ended. It returns early if
 * `shouldYield` says that another request is waiting. The next run then goes on waiting.
 */
export async function awaitChildren(run: Run, shouldYield = (): boolean => false): Promise<void> {
  const { states } = run.services.runs;
  for (
    let awaited = awaitedChildren(run);
    awaited.length > 0 && !shouldYield();
    awaited = awaitedChildren(run)
  ) {
    const count = (): number => awaited.filter(({ child }) => states.value.has(child)).length;
    const running = count();
    run.signal.throwIfAborted();
    if (running > 0) {
      run.show({
        activity: `Waiting for ${running === 1 ? 'a child conversation' : `${running} child conversations`}`,
      });
      const done = new AbortController();
      const signal = AbortSignal.any([run.signal, done.signal]);
      await Promise.race([
        until(states, () => count() !== running, signal),
        until(run.session.conversation.inbox, shouldYield, signal),
      ]).finally(() => done.abort());
    } else if (await reportChildren(run)) await takeTurns(run);
    else return;
  }
}

/** Stop in the parent stops its children, and they stop theirs. */
export async function stopChildren(run: Run): Promise<void> {
  const { runs, store } = run.services;
  const children = runningChildren(run).map(({ child }) => child);
  for (const child of children) runs.stop(child);
  // A child that is no longer running cannot stop its own children, so they are stopped from here.
  const idleChildren = childrenIn(run.session.conversation.tree.ofKind('child'), run.session.id)
    .map(({ child }) => child)
    .filter((child) => !children.includes(child));
  const rows = await readRows(store, [...runs.states.value.keys()]);
  const orphans = rows.flatMap((row) => (row.parent && idleChildren.includes(row.parent) ? row.id : []));
  for (const orphan of orphans) runs.stop(orphan);
  await until(runs.states, (states) => [...children, ...orphans].every((id) => !states.has(id)));
  if (!run.session.deleted.value) await reportChildren(run);
}

/** Starts a run of the parent if its child finishes while it is idle, as happens after a reload. */
export async function wakeParent({ services: { runs, sessions }, session }: Run): Promise<void> {
  const { parent } = session.conversation.meta.value;
  if (!parent || runs.states.value.has(parent) || childOutcome(session).status !== 'done') return;
  await withHandle(sessions.open(parent), (opened) => {
    const child = childrenIn(opened.conversation.path.value, parent).find(
      ({ child }) => child === session.id,
    );
    if (child && isAwaited(child) && !opened.deleted.value) void runs.request(opened, { kind: 'children' });
  });
}

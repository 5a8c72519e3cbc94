/**
 * Leader election among tabs: the tab that holds a Web Lock is the leader. A frozen tab keeps its locks, so candidates
 * ping the leader, and steal the lock if it does not answer.
 */
import { delay } from '$lib/base/async';
import { isAbort } from '$lib/base/errors';
import type { Channel } from '$lib/store/channel';
import type { Store } from '$lib/store/store';

const PING_TIMEOUT_MS = 4000;

type Heartbeat = 'ping' | 'pong';

const channels = new WeakMap<Store, Channel<Heartbeat>>();

export function leaderLock(store: Store): string {
  return store.lockName('sync');
}

/**
 * Runs the job once this tab is the leader, unless `signal` is aborted first. `lost` is aborted if another tab steals
 * the lock. Either way, this resolves only after the job has ended.
 */
export async function withLeadership(
  store: Store,
  signal: AbortSignal,
  job: (lost: AbortSignal) => Promise<void>,
): Promise<void> {
  const channel = channels.get(store) ?? store.channel<Heartbeat>('sync-lead');
  channels.set(store, channel);
  const [stopWaiting, lost] = [new AbortController(), new AbortController()];
  const waiting = AbortSignal.any([signal, stopWaiting.signal]);
  let running: Promise<void> | undefined;
  const runAsLeader = (): Promise<void> => {
    stopWaiting.abort();
    const stopAnswering = channel.listen((message) => message === 'ping' && channel.post('pong'));
    return (running = job(lost.signal).finally(stopAnswering));
  };
  leaderTimeout(channel, waiting).then(
    () => stopWaiting.abort(),
    () => undefined,
  );
  try {
    await navigator.locks
      .request(leaderLock(store), { signal: waiting }, runAsLeader)
      .catch((error: unknown) => {
        if (running || signal.aborted || !stopWaiting.signal.aborted) throw error;
        return navigator.locks.request(leaderLock(store), { steal: true }, runAsLeader);
      });
  } catch (error) {
    if (!running || !isAbort(error)) throw error;
    lost.abort();
    await running.catch(() => undefined);
  } finally {
    stopWaiting.abort();
  }
}

/** Resolves when the leader fails to answer a ping in time. */
async function leaderTimeout(channel: Channel<Heartbeat>, signal: AbortSignal): Promise<void> {
  let answered = true;
  const stopListening = channel.listen((message) => (answered ||= message === 'pong'));
  try {
    while (answered) {
      answered = false;
      channel.post('ping');
      await delay(PING_TIMEOUT_MS, signal);
    }
  } finally {
    stopListening();
  }
}

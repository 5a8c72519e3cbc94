/** The lock of the tab that syncs. A frozen tab keeps its locks, so one that does not answer has it taken away. */
import { delay } from '$lib/base/async';
import type { Channel } from '$lib/store/channel';
import type { Store } from '$lib/store/store';
import { leaderLock } from '../membership/config';

const ANSWER_MS = 4000;

type Call = 'ping' | 'pong';

const channels = new WeakMap<Store, Channel<Call>>();

/** Does the job once this tab leads, unless `signal` ends the wait. Resolves when the job has ended, also if the lead was taken away. */
export async function withLead(
  store: Store,
  signal: AbortSignal,
  job: (lost: AbortSignal) => Promise<void>,
): Promise<void> {
  const channel = channels.get(store) ?? store.channel<Call>('sync-lead');
  channels.set(store, channel);
  const [queued, lost] = [new AbortController(), new AbortController()];
  const waiting = AbortSignal.any([signal, queued.signal]);
  let leading: Promise<void> | undefined;
  const lead = (): Promise<void> => {
    queued.abort();
    const stopAnswering = channel.listen((call) => call === 'ping' && channel.post('pong'));
    return (leading = job(lost.signal).finally(stopAnswering));
  };
  silence(channel, waiting).then(
    () => queued.abort(),
    () => undefined,
  );
  try {
    await navigator.locks.request(leaderLock(store), { signal: waiting }, lead).catch((error: unknown) => {
      if (leading || signal.aborted || !queued.signal.aborted) throw error;
      return navigator.locks.request(leaderLock(store), { steal: true }, lead);
    });
  } catch (error) {
    if (!leading || (error as Error).name !== 'AbortError') throw error;
    lost.abort();
    await leading.catch(() => undefined);
  } finally {
    queued.abort();
  }
}

/** Resolves when the tab that leads has left a call unanswered. */
async function silence(channel: Channel<Call>, signal: AbortSignal): Promise<void> {
  let answered = true;
  const stopListening = channel.listen((call) => (answered ||= call === 'pong'));
  try {
    while (answered) {
      answered = false;
      channel.post('ping');
      await delay(ANSWER_MS, signal);
    }
  } finally {
    stopListening();
  }
}

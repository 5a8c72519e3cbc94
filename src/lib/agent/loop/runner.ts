import { messageOf } from '$lib/base/errors';
import { until } from '$lib/base/signal';
import { ModelError } from '$lib/models/model';
import type { Session } from '$lib/workspace/session';
import type { AgentFeature } from '../feature';
import { queuedIn, Run, RunFailure } from '../run';
import type { RunControls } from '../runs';
import type { Services } from '../services';
import { takeNextRequest } from './inbox';
import { endStream } from './reply';
import { suggestTitle } from './title';

/** Works through a conversation's inbox. The caller holds its lock, and may release it once this resolves. */
export async function drainInbox(
  services: Services,
  features: readonly AgentFeature[],
  session: Session,
  controls: RunControls,
): Promise<void> {
  const { store } = services;
  const { conversation } = session;
  const hasWork = (): boolean =>
    !controls.lost.aborted && !session.deleted.value && queuedIn(session, store).length > 0;
  await store.refresh();
  for (const stream of conversation.streams.value) {
    // It keeps its own time, or it would hide what another device has added since.
    if (stream.device === store.deviceId) endStream(conversation, stream, { end: 'cut' }, stream.time);
  }
  do {
    while (hasWork()) await runNext(services, features, session, controls);
    controls.show(undefined);
    // The next holder must find all of this in the log. While storage is full, this tab goes on working.
    const done = new AbortController();
    await Promise.race([store.saved(), until(conversation.inbox, hasWork, done.signal)]);
    done.abort();
  } while (hasWork());
}

async function runNext(
  services: Services,
  features: readonly AgentFeature[],
  session: Session,
  controls: RunControls,
): Promise<void> {
  const stop = new AbortController();
  const run = new Run(services, features, session, controls, stop.signal);
  controls.onStop = () => stop.abort();
  const unwatch = session.deleted.subscribe((deleted) => deleted && stop.abort());
  try {
    run.show({ activity: 'Thinking' });
    const work = await takeNextRequest(run);
    await work?.(run);
    const askAboutTitle = work && (await suggestTitle(run));
    for (const feature of features.toReversed()) await feature.afterRun?.(run);
    await askAboutTitle?.();
  } catch (error) {
    const cause = error instanceof ModelError || error instanceof RunFailure ? error.kind : 'other';
    if (!run.signal.aborted) run.append({ kind: 'error', cause, message: messageOf(error) });
  } finally {
    unwatch();
    controls.onStop = undefined;
  }
  if (!stop.signal.aborted || controls.lost.aborted) return;
  for (const feature of features) await feature.onStop?.(run);
}

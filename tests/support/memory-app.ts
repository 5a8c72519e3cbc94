/** The app's services in Node, on an in-memory IndexedDB, for tests of logic. */
import { onTestFinished, vi } from 'vitest';
import { createApp, type App } from '$lib/app';
import { newId } from '$lib/base/ids';
import { until } from '$lib/base/signal';
import type { Session } from '$lib/workspace/session';
import { MODEL, startModelServer } from './servers/model-server';
import { stubWorkers } from './workers';

const lockQueues = new Map<string, Promise<unknown>>();

function request(name: string, ...rest: unknown[]) {
  const job = rest.at(-1) as (lock: object | null) => unknown;
  if ((rest[0] as LockOptions).ifAvailable && lockQueues.has(name)) return Promise.resolve(job(null));
  const result = (lockQueues.get(name) ?? Promise.resolve()).then(() => job({ name }));
  const free = () => lockQueues.get(name) === last && lockQueues.delete(name);
  const last: Promise<unknown> = result.then(free, free);
  lockQueues.set(name, last);
  return last.then(() => result);
}

const query = () => Promise.resolve({ held: [...lockQueues.keys()].map((name) => ({ name })) });

vi.stubGlobal('navigator', { onLine: true, language: 'en-US', locks: { request, query } });
stubWorkers();

/** Give another app's `store.db.name` to get a second tab on the same data. */
export function openApp(name = newId()): Promise<App> {
  return createApp(name);
}

export async function openSession(app: App, id = newId()): Promise<Session> {
  return (await app.sessions.open(id)).value;
}

/** An app whose default model is a scripted server, with a new conversation. `say` resolves when the run has ended. */
export async function startChat(options?: Parameters<typeof startModelServer>[0]) {
  const [app, server] = await Promise.all([openApp(), startModelServer(options)]);
  onTestFinished(() => server.close());
  const connection = { id: 'test', name: 'Test', preset: options?.preset ?? 'custom', baseUrl: server.url };
  await app.connections.save({ ...connection, models: [{ id: MODEL }] }, options?.key);
  app.settings.preferences.update({ defaultModel: { connection: 'test', model: MODEL } });
  const session = await openSession(app);
  const say = (text: string) => app.runs.request(session, { kind: 'message', message: { text } });
  return { app, server, session, say };
}

/** The approval that a conversation's run waits for, once it does. */
export async function approvalIn({ runs }: App, { id }: Session) {
  return (await until(runs.states, (states) => !!states.get(id)?.approval)).get(id)!.approval!;
}

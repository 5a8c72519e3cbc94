import { expose } from 'comlink';
import { afterEach, expect, test, vi } from 'vitest';
import { WorkerClient } from './worker';

const api = {
  double: (value: number) => value * 2,
  refuse: (): never => {
    throw new Error('Not this one.');
  },
  hang: () => new Promise<never>(() => {}),
};

/** Node has no web workers, so the API answers from the other end of a channel. */
function start(options: { signal?: AbortSignal; timeout?: { ms: number; error: string } } = {}) {
  const { port1, port2 } = new MessageChannel();
  expose(api, port2);
  const terminate = vi.fn(() => port1.close());
  const worker = Object.assign(port1, { terminate }) as unknown as Worker;
  const client = new WorkerClient<typeof api>(worker, { loadError: 'Not loaded.', ...options });
  return { client, terminate, failToLoad: () => void worker.onerror?.(new Event('error') as ErrorEvent) };
}

afterEach(() => vi.useRealTimers());

test('a call that throws leaves the worker usable, and a single call terminates it', async () => {
  const { client, terminate } = start();
  await expect(client.call((remote) => remote.refuse())).rejects.toThrow('Not this one.');
  expect(terminate).not.toHaveBeenCalled();
  expect(await client.callOnce((remote) => remote.double(2))).toBe(4);
  expect(terminate).toHaveBeenCalledOnce();
});

test('a failed load rejects the pending calls and the later ones', async () => {
  const { client, failToLoad } = start();
  const pending = [client.call((remote) => remote.hang()), client.call((remote) => remote.hang())];
  failToLoad();
  await Promise.all(pending.map((call) => expect(call).rejects.toThrow('Not loaded.')));
  await expect(client.callOnce((remote) => remote.double(2))).rejects.toThrow('Not loaded.');
});

test('a timeout ends a worker that does not answer', async () => {
  vi.useFakeTimers();
  const { client, terminate } = start({ timeout: { ms: 1000, error: 'Too slow.' } });
  const pending = client.callOnce((remote) => remote.hang());
  vi.advanceTimersByTime(1000);
  await expect(pending).rejects.toThrow('Too slow.');
  expect(terminate).toHaveBeenCalledOnce();
});

test('an abort rejects with its reason, whether it comes before the start or after it', async () => {
  const stop = new AbortController();
  const pending = start({ signal: stop.signal }).client.callOnce((remote) => remote.hang());
  stop.abort(new Error('Stopped.'));
  await expect(pending).rejects.toThrow('Stopped.');
  const late = start({ signal: stop.signal }).client;
  await expect(late.callOnce((remote) => remote.double(2))).rejects.toThrow('Stopped.');
});

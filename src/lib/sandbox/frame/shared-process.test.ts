import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { deferred } from '../deferred';
import { SharedProcess, type EvictionCost, type SharingFrame } from './shared-process';

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal(
    'BroadcastChannel',
    class {
      postMessage() {}
    },
  );
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A process that a page keeps busy, until `finish` is called or its last frame is evicted. */
function busyProcess(evictionCost: EvictionCost) {
  const free = deferred();
  const shared = new SharedProcess(() => ({ sent: Promise.resolve(), loaded: free.promise, remove() {} }));
  const frame = {
    evictionCost,
    evict: vi.fn((): void => {
      shared.leave(frame);
      free.resolve();
    }),
  };
  const page: SharingFrame = { evictionCost: 'state', evict() {} };
  shared.enter(frame, false);
  shared.enter(page, true);
  shared.leave(page);
  return { shared, frame, finish: () => free.resolve() };
}

test('a frame that holds nothing is closed after four seconds', async () => {
  const { shared, frame } = busyProcess('nothing');
  await vi.advanceTimersByTimeAsync(4000);
  await shared.ready();
  expect(frame.evict).toHaveBeenCalledOnce();
});

test('a page that computes for fifteen seconds costs Python none of its variables', async () => {
  const { shared, frame, finish } = busyProcess('state');
  await vi.advanceTimersByTimeAsync(15_000);
  finish();
  await shared.ready();
  expect(frame.evict).not.toHaveBeenCalled();
});

test('a running script outlasts a page in an endless loop, and the process is freed after it', async () => {
  const { shared, frame } = busyProcess('work');
  await vi.advanceTimersByTimeAsync(600_000);
  expect(frame.evict).not.toHaveBeenCalled();
  frame.evictionCost = 'state';
  await vi.advanceTimersByTimeAsync(250);
  await shared.ready();
  expect(frame.evict).toHaveBeenCalledOnce();
});

test('the time in which a page waits for the user in a dialog does not count', async () => {
  const { frame } = busyProcess('answer');
  await vi.advanceTimersByTimeAsync(600_000);
  frame.evictionCost = 'state';
  await vi.advanceTimersByTimeAsync(15_000);
  expect(frame.evict).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(5000);
  expect(frame.evict).toHaveBeenCalledOnce();
});

test('a machine that sleeps uses up none of the timeout', async () => {
  const { frame } = busyProcess('nothing');
  await vi.advanceTimersByTimeAsync(1000);
  vi.setSystemTime(Date.now() + 3_600_000);
  await vi.advanceTimersByTimeAsync(1000);
  expect(frame.evict).not.toHaveBeenCalled();
});

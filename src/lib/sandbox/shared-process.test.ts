import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { deferred } from './deferred';
import { SharedProcess, type Stake, type Tenant } from './shared-process';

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
function busyProcess(stake: Stake) {
  const free = deferred();
  const shared = new SharedProcess(() => ({ sent: Promise.resolve(), loaded: free.promise, remove() {} }));
  const tenant = {
    stake,
    evict: vi.fn((): void => {
      shared.leave(tenant);
      free.resolve();
    }),
  };
  const page: Tenant = { stake: 'state', evict() {} };
  shared.enter(tenant, false);
  shared.enter(page, true);
  shared.leave(page);
  return { shared, tenant, finish: () => free.resolve() };
}

test('a frame that holds nothing is closed after four seconds', async () => {
  const { shared, tenant } = busyProcess('nothing');
  await vi.advanceTimersByTimeAsync(4000);
  await shared.ready();
  expect(tenant.evict).toHaveBeenCalledOnce();
});

test('a page that computes for fifteen seconds costs Python none of its variables', async () => {
  const { shared, tenant, finish } = busyProcess('state');
  await vi.advanceTimersByTimeAsync(15_000);
  finish();
  await shared.ready();
  expect(tenant.evict).not.toHaveBeenCalled();
});

test('a running script outlasts a page in an endless loop, and the process is freed after it', async () => {
  const { shared, tenant } = busyProcess('work');
  await vi.advanceTimersByTimeAsync(600_000);
  expect(tenant.evict).not.toHaveBeenCalled();
  tenant.stake = 'state';
  await vi.advanceTimersByTimeAsync(250);
  await shared.ready();
  expect(tenant.evict).toHaveBeenCalledOnce();
});

test('a machine that sleeps uses up no patience', async () => {
  const { tenant } = busyProcess('nothing');
  await vi.advanceTimersByTimeAsync(1000);
  vi.setSystemTime(Date.now() + 3_600_000);
  await vi.advanceTimersByTimeAsync(1000);
  expect(tenant.evict).not.toHaveBeenCalled();
});

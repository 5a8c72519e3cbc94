import { expect, test, vi } from 'vitest';
import { HostGate } from '$lib/domain/host-gate';
import { openApp } from '../../../../tests/support/memory-app';
import { consentedHosts } from './consented-hosts';
import { readConsents, revokeConsents } from './consents';

const SCRIPT = { kind: 'script', doc: 'workspace/c', id: 'f' } as const;

test('a host stays allowed for one version of one subject, until it is taken back', async () => {
  const { store } = await openApp();
  const ask = vi.fn(async (_host: string) => true);
  const gateOf = (version: string, id = 'f') =>
    new HostGate(consentedHosts(store, { ...SCRIPT, id }, version), ask);
  const asks = async (gate: HostGate, host: string) => {
    ask.mockClear();
    await gate.admits(host);
    return ask.mock.calls.length > 0;
  };
  const running = gateOf('1');
  expect(await asks(running, 'a.test')).toBe(true);
  expect(await asks(gateOf('1'), 'a.test')).toBe(false);
  for (const host of ['b.test', 'a.test:8080', 'www.a.test']) expect(await asks(running, host)).toBe(true);
  expect(await asks(gateOf('1', 'other'), 'a.test')).toBe(true);

  await revokeConsents(store, await readConsents(store, SCRIPT));
  expect(await asks(running, 'a.test')).toBe(true);
  expect(await asks(gateOf('2'), 'b.test')).toBe(true);
  expect(await readConsents(store, SCRIPT)).toMatchObject([{ recipient: 'b.test', version: '2' }]);
});

test('an answer that cannot be stored holds for the job', async () => {
  const ask = vi.fn(async () => true);
  const gate = new HostGate({ list: async () => [], add: () => Promise.reject(new Error('Full')) }, ask);
  expect([await gate.admits('a.test'), await gate.admits('a.test')]).toEqual([true, true]);
  expect(ask).toHaveBeenCalledOnce();
});

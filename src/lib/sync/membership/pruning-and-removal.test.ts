/** Removing a device copies the vault under a new key. What is pruned around that time must not live on in the copy. */
import { expect, test } from 'vitest';
import { pruneFile, textsOn } from '../../../../tests/support/file-steps';
import { threeDevices } from '../../../../tests/support/members';
import { inBucket, onDevice } from '../../../../tests/support/remains';
import { noise, settle, write } from '../../../../tests/support/replicas';

const SECRET = 'hunter2secret';
const LARGE = new Uint8Array([0, 255, ...Buffer.from(SECRET), ...noise(260_000)]);

async function withSecret() {
  const devices = await threeDevices();
  const { desk, phone, tablet } = devices;
  for (const content of [LARGE, `key = ${SECRET}\n`, 'Clean\n']) {
    await tablet.in('c', write('a.py', content));
    await tablet.round();
  }
  for (const device of [desk, phone]) await device.round();
  return devices;
}

async function expectGone({ bucket, add, desk, tablet }: Awaited<ReturnType<typeof withSecret>>) {
  await settle(desk, tablet);
  const heir = await add('Heir', (await desk.config()).secret);
  await heir.round();
  expect(await textsOn(heir)).toEqual(['Clean\n']);
  for (const { app } of [desk, tablet, heir]) expect(await onDevice(app, SECRET)).toEqual([]);
  expect(await inBucket(desk.vault, SECRET)).toEqual([]);
  expect(bucket.names('files')).toEqual([]);
}

test.each(['desk', 'tablet'] as const)(
  'a pruning on the %s that was not sent before the copy',
  async (name) => {
    const devices = await withSecret();
    await devices[name].in('c', pruneFile);
    await devices.desk.remove(devices.phone);
    await expectGone(devices);
  },
);

test.each([
  ['tablet', 'PUT', '/files/'],
  ['tablet', 'PUT', '/batches/'],
  ['tablet', 'PUT', '/claims/'],
  ['tablet', 'PUT', '/heads/'],
  ['tablet', 'GET', '/files/'],
  ['phone', 'PUT', '/batches/'],
] as const)('a pruning that the %s sends as the copy comes to %s %s', async (name, method, folder) => {
  const devices = await withSecret();
  const { bucket, network, desk, phone } = devices;
  await devices[name].in('c', pruneFile);
  network.send = async (url, init) => {
    if ((init?.method ?? 'GET') === method && String(url).includes(folder)) {
      network.send = bucket.fetch;
      await devices[name].round();
    }
    return bucket.fetch(url, init);
  };
  await desk.remove(phone);
  expect(network.send).toBe(bucket.fetch);
  await expectGone(devices);
});

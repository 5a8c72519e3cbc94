import { afterEach, expect, test, vi } from 'vitest';
import { threeDevices } from '../../../../tests/support/members';
import { ACCESS } from '../../../../tests/support/memory-bucket';
import { SECRET } from '../../../../tests/support/replicas';
import { joinByLink, turnOff } from '../setup';
import { newSecret } from '../vault/secret';
import { createInvitation, deleteInvitation, fetchInvitation } from './invitations';
import { pairingLink, readPairingLink } from './pairing-link';

const APP = 'https://easel.example/app/#/settings/sync';
const MINUTE = 60_000;

afterEach(() => vi.useRealTimers());

async function invited() {
  const devices = await threeDevices();
  const newcomer = await devices.add('New');
  await turnOff(newcomer.controller);
  const link = await createInvitation({ access: ACCESS, secret: SECRET });
  const open = () => [...devices.bucket.objects.keys()].filter((name) => name.includes('/invitations/'));
  return { ...devices, newcomer, link, open };
}

test('a link is in the fragment alone, holds no lasting secret, and survives being wrapped', async () => {
  await threeDevices();
  const access = { ...ACCESS, keyId: 'a b+ü', secretKey: 'a/b+ü?#-lasting' };
  const made = await createInvitation({ access, secret: SECRET });
  const link = pairingLink(APP, made);
  expect(link.split('#')[0]).toBe('https://easel.example/app/');
  const decoded = Buffer.from(link.split('/').at(-1)!, 'base64url');
  for (const secret of ['lasting', SECRET, Buffer.from(SECRET, 'hex')])
    expect(decoded.includes(secret)).toBe(false);

  const read = readPairingLink(` ${link.slice(0, 70)}\r\n${link.slice(70)}\n`);
  expect(Object.fromEntries(read.url.searchParams)).toEqual(Object.fromEntries(made.url.searchParams));
  expect(await fetchInvitation(read)).toEqual({ access, secret: SECRET });
  for (let cut = 1; cut < 200; cut++)
    expect(() => readPairingLink(link.slice(0, -cut))).toThrow('not a whole pairing link');
});

test('a link of an earlier release is named as one', () => {
  const code = Buffer.from(JSON.stringify({ access: ACCESS, secret: SECRET })).toString('base64url');
  expect(() => readPairingLink(`https://easel.example/#/pair/${code}`)).toThrow('from an earlier Easel');
});

test('a link works once', async () => {
  const { newcomer, link, open } = await invited();
  await joinByLink(newcomer.controller, link, 'New');
  await newcomer.round();
  expect(await newcomer.texts('c')).toEqual(['Before']);
  expect(open()).toEqual([]);
  await expect(joinByLink(newcomer.controller, link, 'New')).rejects.toThrow('used or withdrawn');
});

test('a link that is withdrawn, or changed, gives nothing', async () => {
  const { link } = await invited();
  for (const change of [{ key: new Uint8Array(32) }, { bucket: 'other' }])
    await expect(fetchInvitation({ ...link, ...change })).rejects.toThrow('does not match');
  await deleteInvitation(ACCESS, link);
  await expect(fetchInvitation(link)).rejects.toThrow('used or withdrawn');
});

test('a try that fails at any request joins nothing, and leaves the link good', async () => {
  const { bucket, network, newcomer, link, open } = await invited();
  for (let cutAt = 0; !(await newcomer.config()); cutAt++) {
    expect(open()).toHaveLength(1);
    let left = cutAt;
    network.send = (url, init) =>
      left-- > 0 ? bucket.fetch(url, init) : Promise.reject(new TypeError('Cut'));
    await joinByLink(newcomer.controller, link, 'New').catch((error: Error) =>
      expect(error.message).toContain('Could not reach'),
    );
  }
  expect(open()).toEqual([]);
});

test('a device that syncs with others does not use the link up', async () => {
  const { add, link, open } = await invited();
  const stranger = await add('Stranger', newSecret());
  await expect(joinByLink(stranger.controller, link, 'New')).rejects.toThrow('already syncs');
  expect(open()).toHaveLength(1);
});

test('a link from a device that has not heard of a removal is refused as a link', async () => {
  const { desk, phone, tablet, newcomer } = await invited();
  await desk.remove(phone);
  const link = await createInvitation(await tablet.config());
  await expect(joinByLink(newcomer.controller, link, 'New')).rejects.toThrow('This link stopped working');
});

test('the ten minutes run by the server’s clock', async () => {
  const { bucket } = await threeDevices();
  bucket.now = () => Date.UTC(2020, 0, 2, 3, 4, 5);
  const { url } = await createInvitation({ access: ACCESS, secret: SECRET });
  expect(url.search).toContain('X-Amz-Expires=600&X-Amz-Date=20200102T030405Z');
});

test('an expired link is named as one where the refusal cannot be read', async () => {
  const { network, link } = await invited();
  network.send = () => Promise.reject(new TypeError('Failed to fetch'));
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 11 * MINUTE });
  await expect(fetchInvitation(link)).rejects.toThrow('has expired');
});

test('an unused invitation is deleted when it has expired, and no sooner', async () => {
  const { desk, open } = await invited();
  desk.membership.invitations.invalidate();
  for (const [minutes, left] of [
    [0, 1],
    [9, 1],
    [2, 0],
  ]) {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * MINUTE });
    await desk.round();
    expect(open()).toHaveLength(left);
  }
});

test('any device that starts later deletes it too', async () => {
  const { desk, phone, open } = await invited();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 11 * MINUTE });
  for (const device of [desk, phone]) {
    device.restart();
    await device.round();
  }
  expect(open()).toEqual([]);
});

/** What a removed device can still write, with the bucket's keys, the old secret and its own key pair. */
import { afterEach, expect, test, vi } from 'vitest';
import { deleteConversations } from '$lib/store/conversations/delete';
import {
  enterCode,
  readableWith,
  secretOf,
  threeDevices,
  type Member,
} from '../../../../tests/support/members';
import { SECRET, settle } from '../../../../tests/support/replicas';
import { newSecret } from '../vault/secret';
import { deviceKeys } from './device-keys';
import { readKeyChanges, unwrapSecret, signKeyChange, writeKeyChange } from './key-change';
import { SettingsChanged } from './membership';
import { trustedKeys, writePublicKey } from './public-keys';

afterEach(() => vi.useRealTimers());

/** Announces a secret that the forger knows, in the name of any device. */
async function forge(forger: Member, author: string, removed: Member, victim: Member) {
  const { store } = forger.app;
  const staying = await trustedKeys(store, [victim.id]);
  const removal = { device: removed.id, name: 'Any', secret: newSecret(), staying };
  const change = await signKeyChange(
    forger.vault,
    removal,
    { id: author, name: 'Any' },
    await deviceKeys(store),
  );
  await writeKeyChange(forger.vault, change.signed);
}

function later() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 6 * 60_000 });
}

test('its batches, heads and deletions reach nobody, not even a device that was offline', async () => {
  const { bucket, desk, phone, tablet } = await threeDevices();
  await desk.say('other', 'Kept');
  await desk.round();
  const [unread] = bucket.names('batches').slice(-1);
  await desk.remove(phone);
  phone.outdated = true;
  await phone.say('forged', 'Forged');
  await deleteConversations(phone.app.store, ['c']);
  await phone.round();
  await phone.vault.write(unread.slice(phone.vault.folder.length), { entries: [], covers: [] });
  await phone.vault.write(`heads/${desk.id}`, {
    session: 'ab',
    batches: 0,
    repairs: 9,
    presence: 'An order',
  });
  // What it copies into the new folder is not sealed with that folder's key.
  for (const [name, object] of [...bucket.objects])
    if (name.includes(`/batches/${phone.id}/`))
      bucket.objects.set(name.replace(phone.vault.folder, desk.vault.folder), object);

  await settle(tablet, desk);
  for (const device of [tablet, desk]) {
    expect(await device.listed()).toEqual(['c', 'other']);
    expect([...device.replica.heads.keys()].sort()).toEqual([desk.id, tablet.id].sort());
    expect(JSON.stringify([...device.replica.heads])).not.toContain('An order');
  }
});

test('a key change of its own is not heard by devices that have moved on', async () => {
  const { desk, phone, tablet } = await threeDevices();
  await desk.remove(phone);
  await tablet.round();
  const secret = await secretOf(desk);
  await forge(phone, phone.id, desk, tablet);
  await tablet.reload();
  await settle(desk, tablet);
  expect([await secretOf(desk), await secretOf(tablet)]).toEqual([secret, secret]);
});

test('a key change in another’s name is passed over', async () => {
  const { desk, phone, tablet } = await threeDevices();
  await desk.remove(phone);
  await forge(phone, desk.id, phone, tablet);
  await tablet.round();
  expect(await secretOf(tablet)).toBe(await secretOf(desk));
});

test.each(['its own', 'an invented'])(
  'a key change in %s name stops a device that was offline, until another has cleared it away',
  async (whose) => {
    const { bucket, desk, phone, tablet } = await threeDevices();
    await desk.remove(phone);
    await forge(phone, whose === 'its own' ? phone.id : 'abcdef', desk, tablet);
    await tablet.say('c', 'Offline');
    const before = structuredClone(bucket.objects);
    for (let round = 0; round < 2; round++) await expect(tablet.round()).rejects.toThrow('cannot tell');
    expect(bucket.objects).toEqual(before);

    later();
    await settle(desk, tablet);
    expect(await desk.texts('c')).toEqual(['Before', 'Offline']);
  },
);

test.each(['deleted', 'cut short'])('a key change that it has %s is put back', async (what) => {
  const { bucket, desk, phone, tablet } = await threeDevices();
  await desk.remove(phone);
  const name = `${phone.vault.folder}heads/${desk.vault.id}`;
  const object = bucket.objects.get(name)!;
  if (what === 'deleted') bucket.objects.delete(name);
  else object.body = object.body.slice(0, -1);
  await expect(tablet.round()).rejects.toThrow('cannot tell');
  later();
  await settle(desk, tablet);
  expect(await secretOf(tablet)).toBe(await secretOf(desk));
  expect(await readableWith(SECRET, bucket)).toHaveLength(1);
});

test('a key change that it has replaced with something unreadable is put back', async () => {
  const { desk, phone, tablet } = await threeDevices();
  await desk.remove(phone);
  const { encrypt } = crypto.subtle;
  vi.spyOn(crypto.subtle, 'encrypt').mockImplementationOnce((parameters, key) =>
    encrypt.call(crypto.subtle, parameters, key, new Uint8Array(8)),
  );
  await phone.vault.write(`heads/${desk.vault.id}`, {});
  later();
  await settle(desk, tablet);
  expect(await secretOf(tablet)).toBe(await secretOf(desk));
});

test('a remover that never saw its own key change can go on with the code that it made', async () => {
  const { bucket, network, desk, phone, tablet } = await threeDevices();
  network.send = async (url, init) => {
    const answer = await bucket.fetch(url, init);
    if (/heads\/\w{32}$/.test((url as URL).pathname)) throw new TypeError('Cut');
    return answer;
  };
  await expect(desk.remove(phone)).rejects.toThrow();
  network.send = bucket.fetch;
  await expect(tablet.membership.pull(tablet.replica)).rejects.toThrow(SettingsChanged);
  bucket.objects.delete(bucket.names('heads').find((name) => /heads\/\w{32}$/.test(name))!);
  await forge(phone, tablet.id, desk, tablet);
  await expect(desk.round()).rejects.toThrow('cannot tell');

  await enterCode(desk, tablet);
  await tablet.reload();
  await tablet.say('c', 'After');
  await settle(tablet, desk);
  expect(await secretOf(desk)).toBe(await secretOf(tablet));
  expect(await desk.texts('c')).toEqual(['Before', 'After']);
});

async function expectNoSecretFor(phone: Member, ids: string[]) {
  const [change] = await readKeyChanges(phone.vault, await phone.vault.list('heads/'));
  const keys = await deviceKeys(phone.app.store);
  for (const id of ids) expect(await unwrapSecret(change, phone.vault, id, keys)).toBeUndefined();
}

test('its public key under another’s id gets it nothing', async () => {
  const { desk, phone, tablet } = await threeDevices();
  await writePublicKey(phone.vault, tablet.id, (await deviceKeys(phone.app.store)).publicKey);
  await desk.remove(phone);
  await expectNoSecretFor(phone, [phone.id, tablet.id, desk.id]);
  await tablet.round();
  expect(await secretOf(tablet)).toBe(await secretOf(desk));
});

test('nor does it when that came first, once the true key has been seen', async () => {
  const { add, desk, phone } = await threeDevices();
  const old = Object.assign(await add('Old'), { outdated: true });
  await writePublicKey(phone.vault, old.id, (await deviceKeys(phone.app.store)).publicKey);
  await settle(old, desk);
  old.outdated = false;
  old.restart();
  await settle(old, desk);
  await desk.remove(phone);
  await expectNoSecretFor(phone, [old.id]);
});

test('a device that it adds after the user has confirmed does not get the new key', async () => {
  const { add, desk, phone } = await threeDevices();
  await desk.confirmRemoval(phone);
  const added = await add('Added');
  await added.round();
  await desk.round();
  await expect(added.round()).rejects.toThrow('no safe way');
  expect(desk.replica.heads.has(added.id)).toBe(false);
});

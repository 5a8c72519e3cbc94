/** Removing a device, with the others online, offline, out of date or cut off half-way. */
import { expect, onTestFinished, test } from 'vitest';
import { until } from '$lib/base/signal';
import { deleteConversations } from '$lib/store/conversations/delete';
import { readRedactor } from '$lib/store/device/secrets';
import { deletedFiles, eraseDeleted } from '$lib/workspace/files/deleted-files';
import { holdAtFormat1 } from '../../../../tests/support/format-1-device';
import {
  contentIn,
  enterCode,
  readableWith,
  secretOf,
  threeDevices,
  type Member,
} from '../../../../tests/support/members';
import { ACCESS } from '../../../../tests/support/memory-bucket';
import { fileOf, noise, SECRET, settle, write } from '../../../../tests/support/replicas';
import { devicesOf, type Presence } from '../live/presence';
import { createInvitation, fetchInvitation } from '../pairing/invitations';
import { joinVault, turnOff } from '../setup';
import type { SeenHead } from '../vault/heads';
import { recoveryCode } from '../vault/secret';
import { SettingsChanged } from './membership';
import { trustedKeys } from './public-keys';
import { beginRemoval, markCancelled } from './removal';

/** Has a device run its own rounds, as the app does. */
async function startSync({ app: { sync } }: Member) {
  await sync.restart();
  onTestFinished(() => turnOff(sync));
  const started = sync.current.value!;
  await until(started.view, ({ pending }) => !pending);
  return started;
}

test('a removed device is told, keeps its data and reads nothing newer, and the others go on', async () => {
  const { bucket, desk, phone, tablet } = await threeDevices();
  await phone.say('c', 'Synced in time');
  await phone.round();
  await desk.remove(phone);
  await desk.say('c', 'After');
  await settle(desk, tablet);
  expect(await tablet.texts('c')).toEqual(['Before', 'Synced in time', 'After']);
  expect(await tablet.config()).toMatchObject({
    secret: await secretOf(desk),
    newCode: { removed: 'Phone', by: 'Desk' },
  });
  expect([...tablet.replica.heads.keys()].sort()).toEqual([desk.id, tablet.id].sort());

  await phone.say('c', 'Too late');
  const before = structuredClone(bucket.objects);
  await expect(phone.round()).rejects.toThrow('“Desk” removed it');
  expect(bucket.objects).toEqual(before);
  expect(await phone.texts('c')).toEqual(['Before', 'Synced in time', 'Too late']);
  expect(await readableWith(SECRET, bucket)).toEqual([`heads/${desk.vault.id}`]);
});

test('the new code alone restores everything, with a large file that the remover never had', async () => {
  const { add, bucket, desk, phone } = await threeDevices();
  const content = noise(300_000);
  await phone.in('big', write('data.bin', content));
  await phone.round();
  const [oldName] = bucket.names('files');
  await desk.remove(phone);
  expect(await desk.replica.files.missing()).toHaveLength(1);
  for (const tag of oldName.split('/').slice(3, 5)) expect(bucket.names('files').join()).not.toContain(tag);

  const heir = await add('Heir');
  await turnOff(heir.controller);
  await expect(joinVault(heir.controller, { access: ACCESS, secret: SECRET }, 'Heir')).rejects.toThrow(
    'replaced',
  );
  await enterCode(heir, desk);
  await heir.round();
  expect(await heir.texts('c')).toEqual(['Before']);
  expect((await contentIn(heir, 'big')).equals(content)).toBe(true);

  await deleteConversations(heir.app.store, ['big']);
  await heir.round();
  expect(bucket.names('files')).toEqual([]);
});

test('a device that was offline through three removals follows them, and sends nothing under an old key', async () => {
  const { add, bucket, desk, phone, tablet } = await threeDevices();
  const [second, third] = [await add('Second'), await add('Third')];
  await settle(second, third, desk);
  await tablet.say('c', 'Offline');
  await desk.remove(phone);
  await second.round();
  await second.remove(third);
  // It has never met the tablet.
  const latest = await add('Latest', await secretOf(second));
  await settle(latest, desk);
  await latest.remove(second);

  await settle(tablet, desk, latest);
  expect(await latest.texts('c')).toEqual(['Before', 'Offline']);
  const earlier = Object.values((await tablet.config()).earlier ?? {});
  expect(earlier).toHaveLength(3);
  for (const { secret } of earlier) expect(await readableWith(secret, bucket)).toHaveLength(1);
});

test('a large file opens on a device that has not yet heard of the change', async () => {
  const { desk, phone, tablet } = await threeDevices();
  await desk.in('big', write('data.bin', noise(300_000)));
  await settle(desk, tablet);
  const [hash] = await tablet.replica.files.missing();
  const before = await startSync(tablet);
  await desk.remove(phone);
  expect(await before.fetchContent(hash)).toMatchObject({ hash });
  expect(tablet.app.sync.current.value?.config.secret).toBe(await secretOf(desk));
});

test('an offline device is still listed, as last seen when it was', async () => {
  const { bucket, desk, phone, tablet } = await threeDevices();
  const seen = desk.replica.heads.get(tablet.id)!.modified;
  bucket.now = () => seen + 3_600_000;
  await desk.remove(phone);
  const heads = new Map(desk.replica.heads as Map<string, SeenHead<Presence>>);
  heads.delete(desk.id);
  expect(devicesOf(heads, desk.id)).toMatchObject([{ id: tablet.id, lastSeen: seen }]);
});

test('work that was written under the old key just as it changed is not lost', async () => {
  const { add, bucket, desk, phone, tablet } = await threeDevices();
  const content = noise(300_000);
  await desk.say('gone', 'To delete');
  await settle(desk, tablet);
  await tablet.say('c', 'In flight');
  await tablet.in('big', write('data.bin', content));
  await deleteConversations(tablet.app.store, ['gone']);
  await tablet.membership.pull(tablet.replica);
  await desk.remove(phone);
  await tablet.replica.push();
  await tablet.replica.publishHead(null);

  await settle(tablet, desk);
  const heir = await add('Heir', await secretOf(desk));
  await heir.round();
  expect(await heir.listed()).toEqual(['big', 'c']);
  expect(await heir.texts('c')).toEqual(['Before', 'In flight']);
  expect((await contentIn(heir, 'big')).equals(content)).toBe(true);
  expect(await readableWith(SECRET, bucket)).toHaveLength(1);
});

test('a device that has published no key stops, and goes on with the new code', async () => {
  const { add, bucket, desk, phone } = await threeDevices();
  const old = Object.assign(await add('Old'), { outdated: true });
  await desk.say('gone', 'To delete');
  await settle(desk, old);
  await desk.remove(phone);
  expect(desk.replica.heads.has(old.id)).toBe(true);

  old.outdated = false;
  await old.say('c', 'Meanwhile');
  await deleteConversations(old.app.store, ['gone']);
  await expect(old.round()).rejects.toThrow('Enter the new recovery code');
  expect(await readableWith(SECRET, bucket)).toHaveLength(1);
  await enterCode(old, desk);
  await settle(old, desk);
  expect([await desk.texts('c'), await desk.listed()]).toEqual([['Before', 'Meanwhile'], ['c']]);
});

test('a device of format 1 sends nothing to the old folder once that is cleared', async () => {
  const { add, bucket, desk, phone } = await threeDevices();
  const old = Object.assign(await add('Old'), { outdated: true });
  holdAtFormat1(old);
  await desk.remove(phone);
  await old.say('c', 'Newer');
  const before = structuredClone(bucket.objects);
  await expect(old.round()).rejects.toThrow('newer Easel');
  expect(bucket.objects).toEqual(before);
});

test('a removed device can be paired again, and what was deleted on it meanwhile is asked about', async () => {
  const { desk, phone, tablet } = await threeDevices();
  await desk.remove(phone);
  await expect(phone.round()).rejects.toThrow('removed');
  await deleteConversations(phone.app.store, ['c']);
  await phone.say('own', 'While away');
  await enterCode(phone, desk);
  await settle(phone, desk);
  expect(await desk.listed()).toEqual(['c', 'own']);
  expect(phone.replica.joining?.conflicts).toMatchObject([{ key: 'conversation/c' }]);

  await desk.remove(tablet);
  await phone.round();
  expect(await secretOf(phone)).toBe(await secretOf(desk));
});

test('no recovery code can leave in an export: not the old, the present or the next', async () => {
  const { desk, phone, tablet } = await threeDevices();
  await desk.remove(phone);
  await desk.confirmRemoval(tablet);
  const { secret, removal } = await desk.config();
  const redactor = await readRedactor(desk.app.store);
  for (const each of [SECRET, secret, removal!.secret])
    expect(redactor.text(recoveryCode(each))).toBe('(key removed)');
});

test('an open invitation goes with the old key', async () => {
  const { desk, phone } = await threeDevices();
  const link = await createInvitation(await phone.config());
  await desk.remove(phone);
  await expect(fetchInvitation(link)).rejects.toThrow('used or withdrawn');
});

test('a tab that slept through the change sends nothing under the old key', async () => {
  const { bucket, desk, phone } = await threeDevices();
  const { membership, replica } = desk;
  await desk.remove(phone);
  const requests = bucket.requests.length;
  await expect(membership.pull(replica)).rejects.toThrow(SettingsChanged);
  expect(bucket.requests).toHaveLength(requests);
});

test('a removal adds no request to the cost of a message', async () => {
  const { bucket, desk, phone, tablet } = await threeDevices();
  await desk.remove(phone);
  await settle(tablet, desk);
  await desk.say('c', 'One');
  bucket.requests.length = 0;
  await desk.round();
  await tablet.round();
  expect(bucket.requests).toEqual([
    'LIST heads',
    'PUT batches',
    'PUT heads',
    'LIST heads',
    'GET heads',
    'GET batches',
  ]);
});

test('a removal that is cut at any write, which arrives unanswered, is finished later', async () => {
  for (let writes = 1, isCut = true; isCut; writes++) {
    const { add, bucket, network, desk, phone, tablet } = await threeDevices();
    await desk.confirmRemoval(phone);
    let left = writes;
    network.send = (url, init) => {
      const answer = left > 0 && bucket.answer(url, init);
      if (init?.method !== 'GET') left--;
      return answer && left > 0 ? Promise.resolve(answer) : Promise.reject(new TypeError('Cut'));
    };
    // Past the first few deletions in the old folder, each is like the one before.
    isCut = await desk.round().then(
      () => false,
      () => !bucket.requests.includes('DELETE claims'),
    );
    network.send = bucket.fetch;
    await tablet.say('c', 'Meanwhile');
    await tablet.round();
    await desk.reload();
    await desk.round();
    await tablet.round();
    const heir = await add('Heir', await secretOf(tablet));
    await heir.round();
    expect(await heir.texts('c'), `cut at ${writes}`).toEqual(['Before', 'Meanwhile']);
    expect(await secretOf(desk)).toBe(await secretOf(tablet));
    expect(await readableWith(SECRET, bucket), `cut at ${writes}`).toHaveLength(1);
  }
}, 120_000);

test('a file that is emptied elsewhere while a removal is interrupted is not in the new folder', async () => {
  const { bucket, network, desk, phone, tablet } = await threeDevices();
  await tablet.in('big', write('data.bin', noise(300_000)));
  await tablet.round();
  network.send = (url, init) =>
    (url as URL).pathname.includes('/claims/')
      ? Promise.reject(new TypeError('Cut'))
      : bucket.fetch(url, init);
  await expect(desk.remove(phone)).rejects.toThrow();
  expect(bucket.names('files')).toHaveLength(2);
  network.send = bucket.fetch;
  await tablet.in('big', async (session) => {
    session.workspace.delete(fileOf(session).id);
    await eraseDeleted(session.workspace, deletedFiles(session.workspace));
  });
  await settle(tablet);
  await settle(desk, tablet);
  expect(bucket.names('files')).toEqual([]);
});

test('a removal that cannot finish can be cancelled, and leaves nothing behind', async () => {
  const { bucket, network, desk, phone } = await threeDevices();
  const before = [...bucket.objects.keys()];
  network.send = (url, init) =>
    init?.method === 'PUT' && (url as URL).pathname.includes('/keys/')
      ? Promise.resolve(new Response('<Error><Code>QuotaExceeded</Code></Error>', { status: 403 }))
      : bucket.fetch(url, init);
  await expect(desk.remove(phone)).rejects.toThrow('QuotaExceeded');
  await markCancelled(desk.app.store);
  await expect(desk.membership.pull(desk.replica)).rejects.toThrow(SettingsChanged);
  expect([...bucket.objects.keys()]).toEqual(before);
  await desk.reload();
  await settle(desk, phone);
  expect(await secretOf(desk)).toBe(SECRET);
});

test('a removal shows its progress, and can be cancelled while it copies', async () => {
  const { bucket, desk, phone } = await threeDevices();
  for (const id of ['one', 'two', 'three']) await desk.in(id, write('data.bin', noise(300_000)));
  await desk.round();
  const before = [...bucket.objects.keys()];
  await desk.confirmRemoval(phone);
  const { membership, replica } = desk;
  const shown: unknown[] = [];
  membership.copied.subscribe((progress) => {
    if (progress) shown.push(progress);
    if (progress?.done === 1) void markCancelled(desk.app.store);
  });
  await expect(membership.pull(replica)).rejects.toThrow(SettingsChanged);
  const total = bucket.names('files').length + bucket.names('batches').length;
  expect(shown).toEqual([0, 1].map((done) => ({ done, total })));
  expect([...bucket.objects.keys()]).toEqual(before);
  expect(await desk.config()).toMatchObject({ secret: SECRET, removal: undefined });
});

test('a removal that is cancelled offline stays cancelled after a reload', async () => {
  const { bucket, network, desk, phone } = await threeDevices();
  const { sync } = desk.app;
  await desk.confirmRemoval(phone);
  network.send = () => Promise.reject(new TypeError('Offline'));
  await sync.restart();
  onTestFinished(() => turnOff(sync));
  await sync.current.value!.cancelRemoval();
  network.send = bucket.fetch;
  await sync.restart();
  await until(sync.current, (current) => !current?.config.removal);
  expect(await secretOf(desk)).toBe(SECRET);
});

test('a removal that goes on after a failure shows its progress, and not the failure', async () => {
  const { bucket, network, desk, phone } = await threeDevices();
  const { sync } = desk.app;
  await desk.confirmRemoval(phone);
  network.send = () => Promise.reject(new TypeError('Offline'));
  await sync.restart();
  onTestFinished(() => turnOff(sync));
  const removing = sync.current.value!;
  await until(removing.view, ({ failure }) => !!failure);
  network.send = bucket.fetch;
  removing.poll();
  expect((await until(removing.view, ({ copied }) => !!copied)).failure).toBeUndefined();
});

test('a large file is copied although the bucket has lost the batch that names it', async () => {
  const { bucket, desk, phone } = await threeDevices();
  await phone.in('big', write('data.bin', noise(300_000)));
  await settle(phone, desk);
  for (const name of bucket.names('batches')) bucket.objects.delete(name);
  await desk.remove(phone);
  expect(await contentIn(desk, 'big')).toHaveLength(300_000);
});

test('a bucket that the copy has filled is freed, and sync goes on', async () => {
  const { bucket, network, desk, phone, tablet } = await threeDevices();
  let quota = Infinity;
  network.send = (url, init) => {
    if (init?.method === 'PUT' && bucket.bytes >= quota)
      return Promise.resolve(new Response('<Error><Code>QuotaExceeded</Code></Error>', { status: 403 }));
    const answer = bucket.fetch(url, init);
    if (init?.method === 'PUT' && /heads\/\w{32}$/.test((url as URL).pathname)) quota = bucket.bytes;
    return answer;
  };
  await desk.say('c', 'After');
  await desk.remove(phone).catch(() => undefined);
  await settle(desk, tablet);
  expect(await tablet.texts('c')).toEqual(['Before', 'After']);
});

test('a device that was removed while the question was open does not get the next key', async () => {
  const { add, desk, phone, tablet } = await threeDevices();
  const spare = await add('Spare');
  await settle(spare, desk, tablet);
  const staying = await trustedKeys(desk.app.store, [tablet.id, spare.id]);
  await tablet.remove(spare);
  await desk.round();
  await beginRemoval(desk.app.store, { device: phone.id, name: 'Phone', staying });
  await desk.round();
  expect(Object.keys((await desk.config()).publicKeys ?? {}).sort()).toEqual([desk.id, tablet.id].sort());
});

test('all large files are fetched by a device that has not yet heard of the change', async () => {
  const { desk, phone, tablet } = await threeDevices();
  await desk.in('big', write('data.bin', noise(300_000)));
  await settle(desk, tablet);
  const before = await startSync(tablet);
  await desk.remove(phone);
  await before.downloadAll();
  expect(await tablet.replica.files.missing()).toEqual([]);
});

/** The bucket beside devices of an older release and of a later one. */
import { describe, expect, test } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { encodeText } from '$lib/base/text';
import { deleteConversations } from '$lib/store/conversations/delete';
import { formatsIn, holdAtFormat1, setWhole } from '../../../../tests/support/format-1-device';
import { MemoryBucket } from '../../../../tests/support/memory-bucket';
import { Device, noise, pair, settle } from '../../../../tests/support/replicas';
import type { Batch } from './batch';

const PROJECT = { id: 'p', name: 'Garden', instructions: 'Be brief.' };

describe('a bucket of format 1', () => {
  async function oldPair(send?: (bucket: MemoryBucket) => typeof fetch) {
    const bucket = new MemoryBucket();
    const desk = await Device.open(send?.(bucket) ?? bucket.fetch, { maxSmallBatches: 2 });
    const phone = await Device.open(bucket.fetch);
    const [updateDesk, updatePhone] = [holdAtFormat1(desk), holdAtFormat1(phone)];
    await setWhole(desk, 'settings', 'projects', 'p', PROJECT);
    await desk.say('c', 'Before');
    await settle(desk, phone);
    return { bucket, desk, phone, updateDesk, updatePhone };
  }

  test('stops a device that is not updated, which loses nothing when it is', async () => {
    const { bucket, desk, phone, updateDesk, updatePhone } = await oldPair();
    updateDesk();
    desk.app.settings.projects.put({ ...PROJECT, name: 'Allotment' });
    for (const text of ['One', 'Two', 'Three']) {
      await desk.say('c', text);
      await desk.round();
    }
    await setWhole(phone, 'settings', 'projects', 'p', {
      ...PROJECT,
      instructions: 'Be brief.\nUse metres.',
    });
    await phone.say('c', 'Offline');
    const before = new Map(bucket.objects);
    await expect(phone.round()).rejects.toThrow('newer Easel');
    expect(bucket.objects).toEqual(before);

    updatePhone();
    await settle(phone, desk);
    for (const device of [desk, phone]) {
      expect((await device.texts('c')).sort()).toEqual(['Before', 'Offline', 'One', 'Three', 'Two']);
      expect(device.app.settings.projects.value).toEqual([
        { id: 'p', name: 'Allotment', instructions: 'Be brief.\nUse metres.' },
      ]);
    }
  });

  test('is whole wherever the first round of format 2 is cut', async () => {
    for (let cutAt = 0, isCut = true; isCut; cutAt++) {
      let left = Infinity;
      const { bucket, desk, phone, updateDesk } = await oldPair(
        (bucket) => (url, init) =>
          left-- > 0 ? bucket.fetch(url, init) : Promise.reject(new TypeError('Cut')),
      );
      await phone.say('c', 'From the phone');
      await phone.round();
      updateDesk();
      await desk.say('other', 'After');
      left = cutAt;
      isCut = await desk.round().then(
        () => false,
        () => true,
      );
      const tablet = await Device.open(bucket.fetch);
      await tablet.replica.pull();
      expect((await tablet.texts('c')).sort(), `cut at ${cutAt}`).toEqual(['Before', 'From the phone']);
      expect(tablet.app.settings.projects.value).toEqual([PROJECT]);
      if (!isCut) expect(formatsIn(bucket, 'batches')).toEqual([2]);
    }
  }, 30_000);
});

describe('what a later release adds', () => {
  const OF_NONE = { kind: 'key', wrapped: noise(32) };
  const OF_A_CONVERSATION = { kind: 'pruned', doc: 'conversation/c', generation: 0, hashes: ['a'] };
  const WITH_A_FIELD = { doc: 'conversation/c', generation: 0, blobs: [], signature: 'abc' };

  async function withNews() {
    const devices = await pair({ maxSmallBatches: 1 });
    const { desk } = devices;
    const entries = [OF_NONE, OF_A_CONVERSATION, WITH_A_FIELD];
    await desk.vault.write('batches/ab/cd-1', { entries, covers: [], epoch: 3 });
    await desk.vault.write('invitations/ab', { secret: 1 });
    const stored = async () => {
      const objects = await desk.vault.list('batches/');
      const batches = await Promise.all(objects.map(({ name }) => desk.vault.read<Batch>(name)));
      return batches.flatMap((batch) => batch!.value.entries);
    };
    return { ...devices, stored };
  }

  test('outlasts snapshots and repairs, and goes with its document', async () => {
    const { desk, phone, stored } = await withNews();
    await desk.say('c', 'Hello');
    await settle(desk, phone);
    expect(await desk.vault.list('batches/ab/')).toEqual([]);
    await phone.replica.repair();
    await settle(phone, desk);
    const all = [OF_NONE, OF_A_CONVERSATION, WITH_A_FIELD, { kind: 'batch', epoch: 3 }];
    expect(await stored()).toEqual(expect.arrayContaining(all));
    const noted = (await phone.app.store.db.syncedBatches.toArray()).flatMap(({ unread = [] }) => unread);
    expect(new Set(noted)).toEqual(new Set(['key', 'pruned', 'signature', 'batch']));

    await deleteConversations(desk.app.store, ['c']);
    await desk.round();
    expect((await stored()).filter((entry) => 'kind' in entry)).toEqual([
      OF_NONE,
      { kind: 'batch', epoch: 3 },
    ]);
    expect(await desk.vault.list('invitations/')).toHaveLength(1);
  });

  test('an object that only claims another key is damage, so that nobody without the key can stop sync', async () => {
    const { bucket, desk } = await pair();
    const body = new Uint8Array([...encodeText('easelkey'), ...noise(80)]);
    bucket.objects.set(`${desk.vault.folder}batches/ab/cd-1`, { body, modified: 0 });
    await desk.round();
    expect(desk.replica.damaged).toEqual(['batches/ab/cd-1']);
  });
});

test('a document of an unknown kind syncs with its contents, and a local one stays', async () => {
  const { desk, phone } = await pair();
  const hashes: string[] = [];
  for (const id of ['memory/a', 'local/a']) {
    await withHandle(desk.app.store.open(id), ({ doc }) => doc.getMap('notes').set('a', id));
    hashes.push(await desk.app.store.blobs.put(id, id));
  }
  await settle(desk, phone);
  expect(await phone.app.store.db.docs.bulkGet(['memory/a', 'local/a'])).toMatchObject([{}, undefined]);
  expect(await phone.app.store.db.blobs.bulkGet(hashes)).toMatchObject([{}, undefined]);
  const owners = (await desk.app.store.db.syncedBatches.toArray()).flatMap(({ owners }) => owners);
  expect(owners).toEqual([['memory/a', 0]]);
});

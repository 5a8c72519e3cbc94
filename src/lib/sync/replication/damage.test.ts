import { describe, expect, test } from 'vitest';
import { noise, pair, settle } from '../../../../tests/support/replicas';

test('a document that is damaged on one device stops nothing, and its repair spares the good copy', async () => {
  const { desk, phone, join } = await pair();
  await desk.say('c', 'Good');
  await settle(desk, phone);
  await phone.app.store.db.updatesOf('conversation/c').modify({ data: new Uint8Array([9, 9]) });
  await phone.say('other', 'Fine');
  await phone.replica.repair();
  await phone.round();
  expect([...phone.replica.unreadable]).toEqual(['conversation/c']);

  const tablet = await join();
  await tablet.round();
  expect([await tablet.texts('c'), await tablet.texts('other')]).toEqual([['Good'], ['Fine']]);
});

describe('a damaged batch', () => {
  type Body = Uint8Array<ArrayBuffer>;
  test.each<[string, (body: Body, other: Body) => Body | undefined]>([
    ['changed', (body) => body.map((byte, at) => (at === 20 ? byte ^ 1 : byte))],
    ['cut short', (body) => body.slice(0, -1)],
    ['emptied', () => new Uint8Array()],
    ['swapped', (_, other) => other],
    ['removed', () => undefined],
  ])('that was %s is reported, harms nothing, and is repaired from any device', async (_, damage) => {
    const { bucket, desk, phone } = await pair();
    // Changes made in one sitting build on each other.
    await desk.app.sessions.open('c');
    await desk.say('c', 'First');
    await settle(desk, phone);
    for (const text of ['Second', 'Third']) {
      await desk.say('c', text);
      await desk.round();
    }
    const [first, second] = bucket.names('batches');
    const body = damage(bucket.objects.get(second)!.body, bucket.objects.get(first)!.body);
    if (body) bucket.objects.get(second)!.body = body;
    else bucket.objects.delete(second);

    await phone.round();
    expect(phone.replica.damaged).toEqual(body ? [second.slice(desk.vault.folder.length)] : []);
    expect(phone.replica.waiting).toBe(1);
    expect(await phone.texts('c')).toEqual(['First']);

    await phone.replica.repair();
    await settle(phone, desk);
    expect([phone.replica.damaged, phone.replica.waiting]).toEqual([[], 0]);
    expect((await phone.texts('c')).sort()).toEqual(['First', 'Second', 'Third']);
  });
});

describe('a repair', () => {
  async function inOneSitting() {
    const devices = await pair();
    await devices.desk.app.sessions.open('c');
    await devices.desk.say('c', 'First');
    await settle(devices.desk, devices.phone);
    return devices;
  }

  test('sends all of a document that changes meanwhile', async () => {
    const { desk, phone, join } = await inOneSitting();
    await phone.replica.repair();
    await desk.say('c', 'Second');
    await desk.round();
    await phone.round();
    const tablet = await join();
    await tablet.round();
    expect(await tablet.texts('c')).toHaveLength(2);
  });

  test('does not claim to have replaced what it could not read', async () => {
    const { bucket, desk, phone } = await inOneSitting();
    await desk.replica.repair();
    await desk.round();
    const before = bucket.names('batches');
    for (const text of ['Second', 'Third']) {
      await desk.say('c', text);
      await desk.round();
    }
    const second = bucket.names('batches').find((name) => !before.includes(name))!;
    bucket.objects.get(second)!.body = noise(80);
    await settle(phone, desk);
    expect(await phone.texts('c')).toHaveLength(3);
  });
});

test('a damaged head is reported until its device writes it again', async () => {
  const { bucket, desk, phone } = await pair();
  await desk.say('c', 'Hello');
  await desk.round();
  bucket.objects.get(bucket.names('heads')[0])!.body = noise(80);
  await phone.round();
  expect(phone.replica.damaged).toEqual([`heads/${desk.app.store.deviceId}`]);
  expect(await phone.texts('c')).toEqual(['Hello']);
  await settle(desk, phone);
  expect(phone.replica.damaged).toEqual([]);
});

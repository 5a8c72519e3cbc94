import { describe, expect, test } from 'vitest';
import { branch } from '$lib/agent/branch';
import { withHandle } from '$lib/base/pool';
import { deleteConversations } from '$lib/store/conversations/delete';
import { resetLedger } from '$lib/store/sync-ledger/documents';
import { prune } from '$lib/workspace/files/prune';
import { startReview } from '$lib/workspace/files/review';
import type { Session } from '$lib/workspace/session';
import { MemoryBucket } from '../../../../tests/support/memory-bucket';
import { Device, fileOf, noise, pair, settle, write } from '../../../../tests/support/replicas';
import { backupOf, everythingIn, restoreInto } from '../../../../tests/support/stored-data';

const textOf = (session: Session) => session.workspace.readText(fileOf(session).id);
const bytesOf = (session: Session) => session.workspace.read(fileOf(session).id);
const type = (at: number, text: string) => async (session: Session) => {
  await withHandle(session.workspace.openCanvas(fileOf(session).id), (canvas) =>
    canvas.text.insert(at, text),
  );
  await session.workspace.checkpoint();
};

describe('what is sent', () => {
  test('an idle poll is one request, and a message is one batch and one head', async () => {
    const { bucket, desk, phone } = await pair();
    for (let number = 0; number < 20; number++) await desk.say(`c${number}`, 'Hello');
    await settle(desk, phone);
    const during = async (device: Device) => {
      bucket.requests.length = 0;
      await device.round();
      return bucket.requests;
    };
    expect(await during(phone)).toEqual(['LIST heads']);

    await desk.say('c3', 'One more');
    expect(await during(desk)).toEqual(['LIST heads', 'PUT batches', 'PUT heads']);
    expect(await during(phone)).toEqual(['LIST heads', 'GET heads', 'GET batches']);
    expect(await phone.texts('c3')).toContain('One more');
  });

  test('settings and archive state arrive, and keys do not', async () => {
    const { desk, phone } = await pair();
    const connection = { id: 'a', name: 'A', preset: 'custom', baseUrl: 'http://127.0.0.1:9/v1', models: [] };
    await desk.app.connections.save(connection, 'sk-private');
    await desk.say('c', 'Hello');
    await desk.in('c', ({ conversation }) => conversation.meta.update({ archived: true }));
    await settle(desk, phone);

    expect(phone.app.settings.connections.value).toEqual([connection]);
    expect(await phone.app.connections.keyOf(connection)).toBeUndefined();
    expect(await phone.app.store.db.list.get('c')).toMatchObject({ archived: true });
  });

  test('a new device reads snapshots, not all of history', async () => {
    const { bucket, desk, join } = await pair({ maxSmallBatches: 5 });
    for (let number = 0; number < 30; number++) {
      await desk.say('c', `Message ${number}`);
      await desk.round();
    }
    expect(bucket.names('batches').length).toBeLessThanOrEqual(5);
    const tablet = await join();
    await tablet.round();
    expect(await tablet.texts('c')).toHaveLength(30);
  });

  test('a device that was away for several snapshots sends nothing again', async () => {
    const { bucket, desk, phone } = await pair({ maxSmallBatches: 2 });
    await phone.say('mine', 'Hello');
    await settle(phone, desk);
    for (let number = 0; number < 12; number++) {
      await desk.say('c', `Message ${number}`);
      await desk.round();
    }
    bucket.requests.length = 0;
    phone.restart();
    await phone.round();
    expect(await phone.texts('c')).toHaveLength(12);
    expect(bucket.requests).not.toContain('PUT batches');
  });

  test('a batch that the bucket lost is sent again at the next start', async () => {
    const { bucket, desk, phone } = await pair();
    for (const text of ['First', 'Second']) {
      await desk.say('c', text);
      await desk.round();
    }
    bucket.objects.delete(bucket.names('batches')[0]);
    desk.restart();
    await settle(desk, phone);
    expect(await phone.texts('c')).toHaveLength(2);
  });

  test('an emptied bucket is filled again, and empties no device', async () => {
    const { bucket, desk, phone, join } = await pair();
    await desk.in('c', write('big.bin', noise(300_000)));
    await settle(desk, phone);
    bucket.objects.clear();
    await settle(phone, desk);

    const tablet = await join();
    await tablet.round();
    expect(await everythingIn(tablet.app)).toEqual(await everythingIn(desk.app));
    expect(await phone.listed()).toEqual(['c']);
  });
});

describe('edits made apart', () => {
  async function withFile() {
    const devices = await pair();
    await devices.desk.in('c', write('plan.md', 'one\ntwo\nthree\nfour\n'));
    await settle(devices.desk, devices.phone);
    return devices;
  }

  test('messages become siblings', async () => {
    const { desk, phone } = await pair();
    const first = await desk.say('c', 'Start');
    await settle(desk, phone);
    const replies = [await desk.say('c', 'From the desk'), await phone.say('c', 'From the phone')];
    await settle(desk, phone);

    expect(replies.map(({ parent }) => parent)).toEqual([first.id, first.id]);
    for (const device of [desk, phone]) expect(await device.texts('c')).toHaveLength(3);
  });

  test('canvas text is merged, and is what a script or a model is then given', async () => {
    const { desk, phone } = await withFile();
    await desk.in('c', type(0, 'desk '));
    await phone.in('c', type(14, 'phone '));
    await settle(desk, phone);

    for (const device of [desk, phone]) {
      const latest = await device.in('c', async (session) => {
        await session.workspace.checkpoint();
        return device.app.store.blobs.text(fileOf(session).revision.hash);
      });
      expect(latest).toBe('desk one\ntwo\nthree\nphone four\n');
    }
  });

  test('a file that one device only opened shows what the other wrote', async () => {
    const { desk, phone } = await withFile();
    await phone.in('c', async (session) => {
      const opened = await session.workspace.openCanvas(fileOf(session).id);
      await desk.in('c', write('plan.md', 'rewritten\n'));
      await settle(desk, phone);
      expect(await textOf(session)).toBe('rewritten\n');
      await session.workspace.checkpoint();
      expect(opened.value.replaced.value).toBe(true);
      opened.release();
    });
    expect(await desk.in('c', textOf)).toBe('rewritten\n');
  });

  test('a write that missed the other device’s canvas becomes one proposal', async () => {
    const { desk, phone } = await withFile();
    await phone.in('c', type(0, 'phone '));
    await desk.in('c', write('plan.md', 'one\ntwo\nthree\nFOUR\n'));
    await settle(desk, phone);
    for (const device of [desk, phone]) await device.in('c', textOf);
    await settle(desk, phone);

    for (const device of [desk, phone]) {
      const reviews = await device.in('c', ({ workspace }) =>
        Promise.all(
          workspace.volume.table.proposals.value.map((proposal) => startReview(workspace, proposal)),
        ),
      );
      expect(reviews).toMatchObject([
        { present: 'phone one\ntwo\nthree\nfour\n', proposed: 'phone one\ntwo\nthree\nFOUR\n' },
      ]);
    }
  });

  test('typing of the last moment survives the canvas being replaced', async () => {
    const { desk, phone } = await withFile();
    await phone.in('c', async (session) => {
      const opened = await session.workspace.openCanvas(fileOf(session).id);
      await desk.in('c', write('plan.md', 'one\ntwo\nthree\nFOUR\n'));
      await settle(phone, desk);
      opened.release();
    });
    await phone.in('c', async (session) => {
      const opened = await session.workspace.openCanvas(fileOf(session).id);
      await settle(phone, desk);
      await desk.in('c', write('plan.md', noise(100)));
      await desk.round();
      opened.value.text.insert(0, 'late ');
      await phone.round();
      await session.workspace.checkpoint();
      expect(await textOf(session)).toBe('late one\ntwo\nthree\nFOUR\n');
      expect(session.workspace.revisions(fileOf(session).id).some(({ binary }) => binary)).toBe(true);
      opened.release();
    });
  });

  test('content that one device pruned comes back when the other writes it again', async () => {
    const { desk, phone } = await withFile();
    await desk.in('c', write('plan.md', 'second\n'));
    await desk.in('c', write('plan.md', 'third\n'));
    await desk.in('c', write('plan.md', 'fourth\n'));
    await settle(desk, phone);
    await desk.in('c', (session) => prune(session.workspace, fileOf(session).id));
    await phone.in('c', write('plan.md', 'second\n'));
    await settle(desk, phone);
    expect(await desk.in('c', textOf)).toBe('second\n');
  });
});

describe('deletions', () => {
  test('stay deleted against an edit made offline, and free their space', async () => {
    const { bucket, desk, phone, join } = await pair();
    await desk.say('kept', 'Stays');
    await desk.in('c', write('small.bin', noise(200_000)));
    await desk.in('c', write('large.bin', noise(900_000)));
    await settle(desk, phone);
    expect(bucket.bytes).toBeGreaterThan(1_100_000);

    await deleteConversations(desk.app.store, ['c']);
    await desk.round();
    expect(bucket.bytes).toBeLessThan(3000);
    await phone.say('c', 'Too late');
    const tablet = await join();
    await settle(phone, desk, tablet);
    for (const device of [desk, phone, tablet]) expect(await device.listed()).toEqual(['kept']);
    expect(await phone.app.store.db.blobs.count()).toBe(0);
  });

  test('are undone everywhere by restoring a backup on one device', async () => {
    const { desk, phone } = await pair();
    await desk.say('c', 'Wanted after all');
    await desk.in('c', write('large.bin', noise(300_000)));
    await settle(desk, phone);
    const [backup, before] = [await backupOf(phone.app), await everythingIn(desk.app)];
    await deleteConversations(desk.app.store, ['c']);
    await settle(desk, phone);
    await restoreInto(phone.app, backup, { revive: true });
    await settle(phone, desk);
    expect(await everythingIn(desk.app)).toEqual(before);
  });

  test('that are undone leave no canvas shut, though only this device had opened it', async () => {
    const { desk, phone } = await pair();
    await desk.in('c', write('plan.md', 'text'));
    await settle(desk, phone);
    const backup = await backupOf(desk.app);
    await phone.in('c', type(0, 'unsent '));
    await deleteConversations(desk.app.store, ['c']);
    await restoreInto(desk.app, backup, { revive: true });
    await settle(desk, phone);
    await phone.in('c', type(0, 'new '));
    await settle(phone, desk);
    expect(await desk.in('c', textOf)).toBe('new text');
  });

  test('from before a device joined delete nothing on the others', async () => {
    const { desk, phone } = await pair();
    await desk.say('c', 'Imported on both');
    await phone.say('c', 'Imported on both');
    await deleteConversations(phone.app.store, ['c']);
    await resetLedger(phone.app.store);
    await settle(phone, desk);
    await phone.replica.resolveConflicts({ 'conversation/c': 'theirs' });
    for (const device of [desk, phone]) expect(await device.texts('c')).toEqual(['Imported on both']);
  });
});

describe('large files', () => {
  test('are fetched when first read, and then kept', async () => {
    const { bucket, desk, phone } = await pair();
    const content = noise(400_000);
    await desk.in('c', write('photo.bin', content));
    await settle(desk, phone);
    expect(bucket.requests).not.toContain('GET files');
    expect(await phone.replica.files.missing()).toHaveLength(1);

    expect(Buffer.from(await phone.in('c', bytesOf)).equals(content)).toBe(true);
    expect(await phone.replica.files.missing()).toEqual([]);
  });

  test('that were never fetched hold up a branch made offline, which then outlives the original', async () => {
    const bucket = new MemoryBucket();
    let online = true;
    const desk = await Device.open(bucket.fetch);
    const phone = await Device.open((url, init) =>
      online ? bucket.fetch(url, init) : Promise.reject(new TypeError('Offline')),
    );
    const content = noise(400_000);
    const { id } = await desk.in('c', async (session) => {
      const { change } = await write('photo.bin', content)(session);
      return session.conversation.append(null, { kind: 'context', note: '', files: [change] });
    });
    await settle(desk, phone);
    const makeBranch = () => phone.in('c', (session) => branch(phone.app, session, id));
    online = false;
    await expect(makeBranch()).rejects.toThrow('Could not reach');
    expect(await phone.listed()).toEqual(['c']);

    online = true;
    const copy = await makeBranch();
    await deleteConversations(desk.app.store, ['c']);
    await settle(desk, phone);
    expect(Buffer.from(await desk.in(copy, bytesOf)).equals(content)).toBe(true);
  });

  test('that were pruned are not looked for by a branch that names them', async () => {
    const { desk } = await pair();
    desk.app.store.blobs.share('workspace/branch', 'pruned');
    await desk.app.store.saved();
    expect(await desk.replica.files.missing()).toEqual([]);
  });

  test('that were swapped are refused', async () => {
    const { bucket, desk, phone } = await pair();
    for (const id of ['a', 'b']) await desk.in(id, write('photo.bin', noise(300_000)));
    await settle(desk, phone);
    const [one, other] = bucket.names('files').map((name) => bucket.objects.get(name)!);
    [one.body, other.body] = [other.body, one.body];

    await expect(phone.in('a', bytesOf)).rejects.toThrow('changed, swapped or cut short');
    expect(await phone.app.store.db.blobs.count()).toBe(0);
  });
});

/** Two devices write a file that neither has open. */
import { expect, test } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { type Device, pair, settle, write } from '../../../../tests/support/replicas';
import { prune } from '../files/prune';
import { startReview } from '../files/review';
import { copyFiles } from './copy-files';

const START = 'one\ntwo\nthree\nfour\nfive\n';

async function shared(path = 'a.py', content: string | Uint8Array = START) {
  const devices = await pair();
  await devices.desk.in('c', write(path, content));
  await settle(devices.desk, devices.phone);
  return devices;
}

function look(device: Device) {
  return device.in('c', async ({ workspace }) => {
    await workspace.checkpoint();
    const [{ id }] = workspace.files.value;
    const offers = workspace
      .proposals(id)
      .map(async (proposal) => (await startReview(workspace, proposal)).proposed);
    return {
      text: await workspace.readText(id),
      offers: await Promise.all(offers),
      revisions: workspace.revisions(id).length,
    };
  });
}

async function together(desk: Device, phone: Device) {
  await settle(desk, phone);
  const [here, there] = [await look(desk), await look(phone)];
  await settle(desk, phone);
  expect([there, await look(desk), await look(phone)]).toEqual([here, here, here]);
  return here;
}

test('changes to different lines both stand, in one revision that both devices make', async () => {
  const { desk, phone } = await shared();
  await desk.in('c', write('a.py', START.replace('one', '1')));
  await desk.in('c', write('a.py', START.replace('one', 'ONE')));
  await phone.in('c', write('a.py', START.replace('five', 'FIVE')));
  expect(await together(desk, phone)).toEqual({
    text: 'ONE\ntwo\nthree\nfour\nFIVE\n',
    offers: [],
    revisions: 5,
  });

  await phone.in('c', write('a.py', START));
  expect((await together(desk, phone)).text).toBe(START);
});

test('a clash keeps one side and offers the other', async () => {
  const { desk, phone } = await shared();
  await desk.in('c', write('a.py', START.replace('two', 'desk')));
  await phone.in('c', write('a.py', START.replace('two', 'phone')));
  const { text, offers } = await together(desk, phone);
  expect([text, ...offers].sort()).toEqual([START.replace('two', 'desk'), START.replace('two', 'phone')]);
});

test('a change is offered to a canvas that was opened several revisions later', async () => {
  const { desk, phone } = await shared();
  await phone.in('c', write('a.py', START.replace('five', 'FIVE')));
  for (const word of ['1', 'I', 'ONE']) await desk.in('c', write('a.py', START.replace('one', word)));
  await desk.in('c', ({ workspace }) =>
    withHandle(workspace.openCanvas(workspace.find('a.py')!.id), () => undefined),
  );
  expect(await together(desk, phone)).toMatchObject({
    text: START.replace('one', 'ONE'),
    offers: ['ONE\ntwo\nthree\nfour\nFIVE\n'],
  });
});

test('a device of format 1 names no parents, and its change is merged all the same', async () => {
  const { desk, phone } = await shared();
  await phone.in('c', async (session) => {
    await write('a.py', START.replace('five', 'FIVE'))(session);
    const { volume } = session.workspace;
    const { revision } = session.workspace.find('a.py')!;
    await volume.putBlob(START.replace('five', 'FIVE'));
    volume.table.revisions.delete(revision.id);
    const { parent: _parent, patch: _patch, ...old } = revision;
    volume.table.doc.getMap('revisions').set(old.id, old);
  });
  for (const word of ['1', 'ONE']) await desk.in('c', write('a.py', START.replace('one', word)));
  expect((await together(desk, phone)).text).toBe('ONE\ntwo\nthree\nfour\nFIVE\n');
});

test('both versions of a file that cannot be merged stay in its revisions', async () => {
  const { desk, phone } = await shared('a.bin', Uint8Array.of(0, 1));
  await desk.in('c', write('a.bin', Uint8Array.of(0, 2)));
  await phone.in('c', write('a.bin', Uint8Array.of(0, 3)));
  expect(await together(desk, phone)).toMatchObject({ offers: [], revisions: 3 });
});

test('a patch stays readable though the other device pruned what it was made from', async () => {
  const { desk, phone } = await shared();
  for (const word of ['1', 'ONE']) await desk.in('c', write('a.py', START.replace('one', word)));
  await desk.in('c', ({ workspace }) => prune(workspace, workspace.find('a.py')!.id));
  await phone.in('c', write('a.py', START.replace('five', 'FIVE')));
  await settle(desk, phone);
  const { text, offers } = await together(desk, phone);
  expect([text, ...offers].join()).toMatch(/ONE[^]*FIVE|FIVE[^]*ONE/);
});

test('neither pruning nor a copy from the middle of a fork is taken for a fork', async () => {
  const { desk, phone } = await shared();
  const early = await phone.in('c', write('a.py', START.replace('five', 'FIVE')));
  const late = await desk.in('c', write('a.py', START.replace('one', 'ONE')));
  await together(desk, phone);
  await desk.in('c', async ({ workspace }) => {
    for (const [at, { change }] of [early, late].entries()) {
      await desk.in(`copy-${at}`, async (copy) => {
        copyFiles(workspace.volume, copy.workspace.volume, [change]);
        await copy.workspace.volume.reconcile();
        expect(copy.workspace.find('a.py')!.revision.hash).toBe(change.hash);
      });
    }
    await workspace.write('a.py', 'by hand\n', { author: 'user' });
    await workspace.write('a.py', 'again\n', { author: 'user' });
    await prune(workspace, late.change.id);
    await workspace.volume.reconcile();
  });
  expect(await look(desk)).toMatchObject({ text: 'again\n', offers: [] });
});

test('typing from just before a tab closed is the file’s size at the next start', async () => {
  const app = await openApp();
  const { workspace } = await openSession(app, 'c');
  const { change } = await workspace.write('a.md', 'one', { author: 'user' });
  const canvas = await workspace.openCanvas(change.id);
  canvas.value.text.insert(3, ' and two');
  canvas.release();
  await app.store.saved();

  const restarted = (await openSession(await openApp(app.store.db.name), 'c')).workspace;
  await restarted.volume.queue.run(() => Promise.resolve());
  expect(restarted.get(change.id)!.revision.size).toBe('one and two'.length);
});

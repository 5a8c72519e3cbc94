/** One device prunes a file or erases it, while another works on it. */
import { describe, expect, test } from 'vitest';
import { erase, open, pruneFile, type } from '../../../../tests/support/file-steps';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { type Device, pair, settle, write } from '../../../../tests/support/replicas';
import { backupOf, restoreInto } from '../../../../tests/support/stored-data';
import { startReview, finishReview as choose } from './review';

const START = 'one\ntwo\nthree\nfour\nfive\n';

/** The text of each file, and of what it offers. */
async function textsOn(device: Device) {
  const { workspace } = await openSession(await openApp(device.app.store.db.name), 'c');
  await workspace.checkpoint();
  const texts = workspace.files.value.flatMap(({ id }) => [
    workspace.readText(id),
    ...workspace.proposals(id).map(async (proposal) => (await startReview(workspace, proposal)).proposed),
  ]);
  return Promise.all(texts);
}

async function shared() {
  const devices = await pair();
  await devices.desk.in('c', write('a.md', START));
  await settle(devices.desk, devices.phone);
  return devices;
}

test.each(['pruned', 'edited'])(
  'an edit outlives a pruning when the device that %s restores the other’s backup',
  async (who) => {
    const { desk, phone } = await shared();
    await phone.in('c', write('a.md', `${START}Phone\n`));
    await desk.in('c', write('a.md', `Desk\n${START}`));
    await desk.in('c', pruneFile);
    const [from, to] = who === 'pruned' ? [phone, desk] : [desk, phone];
    await restoreInto(to.app, await backupOf(from.app));
    expect((await textsOn(to)).join()).toMatch(/Desk[^]*Phone|Phone[^]*Desk/);
  },
);

test('an edit is offered to a canvas whose first revision was pruned', async () => {
  const { desk, phone } = await shared();
  await desk.in('c', ({ workspace }) => workspace.write('a.md', `${START}six\n`, { author: 'user' }));
  await settle(desk, phone);
  await phone.in('c', write('a.md', `${START}six\nPhone\n`));
  for (const step of [type('b\n'), type('a\n'), pruneFile]) await desk.in('c', step);
  await settle(desk, phone);
  expect(await textsOn(desk)).toEqual([`a\nb\n${START}six\n`, `a\nb\n${START}six\nPhone\n`]);
});

describe('a file that one device erases', () => {
  test.each([
    ['wrote it', write('a.md', `Phone\n${START}`), [`Phone\n${START}`]],
    ['typed in it', type('Phone\n'), [`Phone\n${START}`]],
    ['only opened it', open, []],
  ])('while the other %s', async (_, work, expected) => {
    const { desk, phone } = await shared();
    await desk.in('c', type(''));
    await settle(desk, phone);
    await phone.in('c', work);
    await desk.in('c', erase);
    await settle(desk, phone);
    expect([await textsOn(desk), await textsOn(phone)]).toEqual([expected, expected]);
  });

  test('while the other restores it stays, and can be typed in on both', async () => {
    const { desk, phone } = await shared();
    await desk.in('c', open);
    const { id } = await desk.in('c', ({ workspace }) => workspace.delete(workspace.files.value[0].id));
    await settle(desk, phone);
    await phone.in('c', ({ workspace }) => workspace.undelete(id));
    await desk.in('c', erase);
    await settle(desk, phone);
    await desk.in('c', type('Desk\n'));
    await settle(desk, phone);
    expect([await textsOn(desk), await textsOn(phone)]).toEqual([[`Desk\n${START}`], [`Desk\n${START}`]]);
  });
});

test.each(['present', 'proposed'] as const)(
  'erasing leaves no content of a clash that was settled as %s',
  async (choice) => {
    const app = await openApp();
    const session = await openSession(app);
    const { workspace } = session;
    const { change } = await workspace.write('a.py', START, { author: 'user' });
    await workspace.write('a.py', START.replace('two', 'mine'), { author: 'user' });
    await workspace.write('a.py', START.replace('two', 'theirs'), { author: 'agent', base: change.hash! });
    const offer = await startReview(workspace, workspace.proposals(change.id)[0]);
    await choose(workspace, offer, offer[choice]);
    await erase(session);
    expect(await app.store.db.blobs.count()).toBe(0);
  },
);

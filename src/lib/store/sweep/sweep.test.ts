/** What a sweep must leave, and what it must not do twice. */
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Session } from '$lib/workspace/session';
import { erase, pruneFile } from '../../../../tests/support/file-steps';
import { openApp } from '../../../../tests/support/memory-app';
import { onDevice } from '../../../../tests/support/remains';
import { fileOf, pair, settle, write } from '../../../../tests/support/replicas';
import { giveConsent, readConsents } from '../device/consents';
import { sweep } from './sweep';

describe('a content that a later release names outlasts a pruning, here and in the bucket', () => {
  test.each<[string, (session: Session, hash: string) => void]>([
    [
      'in a map of its own',
      ({ workspace }, hash) => workspace.volume.table.doc.getMap('commits').set('a', { tree: [hash] }),
    ],
    ['as a key', ({ workspace }, hash) => workspace.volume.table.doc.getMap('pins').set(hash, true)],
    ['in a list', ({ workspace }, hash) => workspace.volume.table.doc.getArray('pins').push([hash])],
    [
      'in a field of a file',
      (session, thumbnail) => {
        const { records } = session.workspace.volume.table;
        records.put({ ...records.value[0], ...{ thumbnail } });
      },
    ],
    [
      'in a field of a revision',
      (session, original) =>
        session.workspace.volume.table.revisions.put({ ...fileOf(session).revision, ...{ original } }),
    ],
  ])('%s', async (_, name) => {
    const { desk, phone, join } = await pair();
    for (const text of ['Old\n', 'New\n']) await phone.in('c', write('a.py', text));
    const hash = await phone.in('c', async (session) => {
      const hash = await session.workspace.volume.putBlob('Later');
      name(session, hash);
      return hash;
    });
    await settle(phone, desk);
    await desk.in('c', pruneFile);
    await settle(desk, phone);
    const tablet = await join();
    await tablet.round();
    for (const { app } of [desk, phone, tablet]) {
      expect(await app.store.blobs.text(hash)).toBe('Later');
      expect(await onDevice(app, 'Old\n')).toEqual([]);
    }
  });
});

describe('consents', () => {
  const ADDRESS = 'https://api.example/?key=hunter2secret';

  async function allowedOnBoth() {
    const { desk, phone } = await pair();
    await desk.in('c', write('a.html', `<img src="${ADDRESS}">`));
    await settle(desk, phone);
    const { id } = await desk.in('c', fileOf);
    for (const { app } of [desk, phone]) {
      const consent = { doc: 'workspace/c', id, recipient: 'api.example' };
      await giveConsent(app.store, { ...consent, kind: 'preview', addresses: [ADDRESS] });
      await giveConsent(app.store, { ...consent, kind: 'script' });
      await giveConsent(app.store, {
        ...consent,
        kind: 'preview',
        doc: 'workspace/branch',
        addresses: [ADDRESS],
      });
    }
    return [desk, phone];
  }

  test('go with an emptied file, on every device', async () => {
    const devices = await allowedOnBoth();
    await devices[0].in('c', erase);
    await settle(...devices);
    for (const { app } of devices)
      expect(await readConsents(app.store)).toMatchObject([{ doc: 'workspace/branch' }]);
  });

  test('outlast a pruning, but not the addresses that they took from the text', async () => {
    const devices = await allowedOnBoth();
    for (const job of [write('a.html', 'Clean'), pruneFile]) await devices[0].in('c', job);
    await settle(...devices);
    for (const { app } of devices) {
      expect(await readConsents(app.store)).toHaveLength(3);
      expect(await onDevice(app, ADDRESS)).toEqual([]);
    }
  });
});

test('the first sweep goes on where a closed tab left it, and no workspace is read twice', async () => {
  const app = await openApp();
  for (let at = 0; at < 120; at++) {
    const { value, release } = await app.store.open(`workspace/w${at}`);
    value.doc.getMap('files').set('a', { id: 'a', path: 'a', createdAt: 1 });
    release();
  }
  await app.store.saved();
  const { db } = app.store;
  const updatesOf = db.updatesOf.bind(db);
  const read = vi.spyOn(db, 'updatesOf').mockImplementation((doc, after) => {
    if (read.mock.calls.length > 110) throw new Error('Closed');
    return updatesOf(doc, after);
  });
  onTestFinished(() => read.mockRestore());
  await expect(sweep(app.store)).rejects.toThrow('Closed');

  read.mockReset();
  await Promise.all([sweep(app.store), sweep(app.store)]);
  await sweep(app.store);
  expect(read).toHaveBeenCalledTimes(20);
});

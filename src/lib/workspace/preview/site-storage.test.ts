import { afterEach, expect, test, vi } from 'vitest';
import * as Y from 'yjs';
import { backupBlob } from '$lib/backup/write';
import { MAX_STORAGE_KEYS, MAX_STORAGE_LENGTH } from '$lib/sandbox/preview/storage-items';
import { readConsents } from '$lib/store/device/consents';
import { itemMap } from '$lib/store/documents/page-data';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { storeInPage } from '../../../../tests/support/page-storage';
import { restoreInto } from '../../../../tests/support/stored-data';
import { typeIn } from '../../../../tests/support/type-in';
import { deletedFiles, eraseDeleted } from '../files/deleted-files';
import { prune } from '../files/prune';
import type { Workspace } from '../files/workspace';
import { copyFiles } from '../revisions/copy-files';
import { accessOf, allow, changedSince, stampOf, stampsIn, subjectOf } from './access';
import { readPageStorage, shareStorage, SiteStorage } from './site-storage';

afterEach(() => void vi.useRealTimers());

async function openPage() {
  const app = await openApp();
  const { workspace, conversation } = await openSession(app, 'chat');
  conversation.begin();
  const id = await typeIn(workspace, 'page.html', '<h1>Mine</h1>');
  return { app, workspace, id, doc: workspace.volume.table.doc };
}

const itemsOf = (workspace: Workspace, id: string) => Object.fromEntries(readPageStorage(workspace, id));

async function restoredFrom(app, into?) {
  await app.store.saved();
  const target = into ?? (await openApp());
  await restoreInto(target, (await backupBlob(app)).blob);
  return { app: target, workspace: (await openSession(target, 'chat')).workspace };
}

test('data outlasts edits, pruning, a rename and deletion, and goes into backups and branches', async () => {
  const { app, workspace, id } = await openPage();
  const items = { days: '3', packed: '\ud800\0', ['__proto__']: 'x' };
  storeInPage(workspace, id, items);
  await prune(workspace, await typeIn(workspace, 'page.html', 'more'));
  workspace.rename(id, 'habits.html');
  workspace.delete(id);
  workspace.undelete(id);
  expect(itemsOf((await restoredFrom(app)).workspace, id)).toEqual(items);

  const branch = (await openSession(app)).workspace;
  copyFiles(workspace.volume, branch.volume, [
    { id, path: 'habits.html', hash: workspace.get(id).revision.hash },
  ]);
  storeInPage(branch, id, { days: '4' });
  expect(itemsOf(branch, id)).toEqual({ ...items, days: '4' });
  expect(itemsOf(workspace, id)).toEqual(items);
});

test('two devices merge key by key, and hear of each other’s changes', async () => {
  const { app, workspace, id, doc } = await openPage();
  storeInPage(workspace, id, { gone: '1', both: '1' });
  const other = (await restoredFrom(app)).workspace;
  const heard = vi.fn();
  SiteStorage.of(workspace, id).watch((changes, writer) => writer || heard(changes));
  storeInPage(workspace, id, { here: '1', both: 'here' });
  storeInPage(other, id, { there: '1', both: 'there', gone: null });
  Y.applyUpdate(doc, Y.encodeStateAsUpdate(other.volume.table.doc));
  Y.applyUpdate(other.volume.table.doc, Y.encodeStateAsUpdate(doc));
  expect(itemsOf(workspace, id)).toEqual({ here: '1', there: '1', both: expect.stringMatching(/here/) });
  expect(itemsOf(other, id)).toEqual(itemsOf(workspace, id));
  expect(heard).toHaveBeenCalledExactlyOnceWith(
    expect.arrayContaining([
      ['gone', null],
      ['there', '1'],
    ]),
  );
});

test('linked pages share their data until the last is erased, unless each has its own', async () => {
  const { workspace, id, doc } = await openPage();
  const [cart, game] = [await typeIn(workspace, 'cart.html', '1'), await typeIn(workspace, 'game.html', '2')];
  storeInPage(workspace, cart, { cart: 'tea' });
  storeInPage(workspace, game, { score: '9' });
  shareStorage(workspace, id, cart);
  shareStorage(workspace, id, game);
  expect([id, game].map((file) => itemsOf(workspace, file))).toEqual([{ cart: 'tea' }, { score: '9' }]);
  const erase = (file: string) => (workspace.delete(file), eraseDeleted(workspace, deletedFiles(workspace)));
  await erase(cart);
  expect(itemsOf(workspace, id)).toEqual({ cart: 'tea' });
  await erase(id);
  expect(JSON.stringify(itemMap(doc))).not.toContain('tea');
});

test('the app holds a page to the limits, whatever its frame has let through', async () => {
  const { workspace, id } = await openPage();
  expect(storeInPage(workspace, id, { a: 'x'.repeat(MAX_STORAGE_LENGTH - 1) })).toBe(true);
  expect(storeInPage(workspace, id, { b: '' })).toBe(false);
  const many = Array.from({ length: MAX_STORAGE_KEYS + 1 }, (_, key) => [key, '']);
  expect(storeInPage(workspace, id, { a: null, ...Object.fromEntries(many) })).toBe(false);
  expect(storeInPage(workspace, id, { a: null, b: '' })).toBe(true);
  expect(itemsOf(workspace, id)).toEqual({ b: '' });
});

test('a flood of writes becomes few saves, of which the last is not lost', async () => {
  const { workspace, id, doc } = await openPage();
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  const saved = vi.fn();
  itemMap(doc).observe(saved);
  for (let frame = 1; frame <= 6000; frame++) {
    storeInPage(workspace, id, { frame: String(frame) });
    vi.advanceTimersByTime(10);
  }
  vi.advanceTimersByTime(2000);
  expect(saved.mock.calls.length).toBeLessThan(100);
  expect([...itemMap(doc).values()]).toMatchObject([{ json: '["frame","6000"]' }]);
});

test('ever new keys do not make the document remember ever more of them', async () => {
  const { workspace, id, doc } = await openPage();
  const keys = (round: number, value: string | null) =>
    Object.fromEntries(Array.from({ length: MAX_STORAGE_KEYS }, (_, key) => [`${round}-${key}`, value]));
  for (const round of [0, 1, 2]) {
    storeInPage(workspace, id, { ...keys(round - 1, null), ...keys(round, '') });
    SiteStorage.of(workspace, id).save();
  }
  expect(itemMap(doc)._map.size).toBe(2 * MAX_STORAGE_KEYS);
  expect(itemMap(doc).size).toBe(MAX_STORAGE_KEYS);
});

/** Allows a host, and returns a function that tells which hosts are open to the page when it loads no other file. */
async function allowHost(workspace: Workspace, id: string) {
  const files = () => ({
    stamp: stampOf(workspace, id, ''),
    loaded: [],
    inherited: SiteStorage.of(workspace, id).stamps,
  });
  await allow(workspace, id, files().stamp, new Map([['a.test', []]]), files().inherited);
  return async () => {
    const consents = await readConsents(workspace.volume.store, subjectOf(workspace, id));
    const { hosts } = accessOf(workspace, files(), consents).network;
    expect(changedSince(workspace, consents[0]) === 'page').toBe(hosts.length === 0);
    return hosts;
  };
}

test('what someone else’s code has stored closes a host, even when that code is gone', async () => {
  const { workspace, id } = await openPage();
  const openHosts = await allowHost(workspace, id);
  storeInPage(workspace, id, { mine: '1' });
  expect(await openHosts()).toEqual(['a.test']);

  const { change } = await workspace.write('helper.js', 'theirs', { author: 'agent' });
  const stamps = stampsIn(workspace, { stamp: undefined, loaded: [workspace.get(change.id)] });
  storeInPage(workspace, id, { code: 'theirs' }, stamps);
  workspace.delete(change.id);
  expect(await openHosts()).toEqual([]);
  await allowHost(workspace, id);
  expect(await openHosts()).toEqual(['a.test']);
});

test('a linked page that was there at the consent may write without closing the host', async () => {
  const { workspace, id } = await openPage();
  const { change } = await workspace.write('cart.html', 'theirs', { author: 'agent' });
  const openHosts = await allowHost(workspace, id);
  shareStorage(workspace, id, change.id);
  storeInPage(workspace, change.id, { cart: 'tea' }, [{ stamp: stampOf(workspace, change.id, '') }]);
  expect(await openHosts()).toEqual(['a.test']);
});

test('a backup closes a host only if it changes the data', async () => {
  const { app, workspace, id } = await openPage();
  storeInPage(workspace, id, { code: 'mine' });
  const openHosts = await allowHost(workspace, id);
  const other = await restoredFrom(app);
  await restoredFrom(app, app);
  expect(await openHosts()).toEqual(['a.test']);

  storeInPage(other.workspace, id, { code: 'theirs' });
  other.workspace.volume.table.restored.delete(id);
  other.workspace.volume.table.doc.getMap('pages.stamps').clear();
  await restoredFrom(other.app, app);
  await expect.poll(() => itemsOf(workspace, id)).toEqual({ code: 'theirs' });
  expect(await openHosts()).toEqual([]);
});

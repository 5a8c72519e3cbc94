import { afterEach, expect, test, vi } from 'vitest';
import * as Y from 'yjs';
import { planUnsavedWork } from '$lib/backup/unsaved-work/plan';
import { restoreUnsavedWork } from '$lib/backup/unsaved-work/restore';
import { writeUnsavedWork } from '$lib/backup/unsaved-work/write';
import { backupBlob } from '$lib/backup/write';
import { MAX_STORAGE_KEYS, MAX_STORAGE_LENGTH } from '$lib/sandbox/preview/storage-items';
import { deleteConversations } from '$lib/store/conversations/delete';
import { readConsents } from '$lib/store/device/consents';
import { itemMap } from '$lib/store/documents/page-data';
import { keepRescued } from '$lib/sync/rescue/rescued-work';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { storeInPage } from '../../../../tests/support/page-storage';
import { pair, settle, write } from '../../../../tests/support/replicas';
import { restoreInto } from '../../../../tests/support/stored-data';
import { typeIn } from '../../../../tests/support/type-in';
import { deletedFiles, eraseDeleted } from '../files/deleted-files';
import { prune } from '../files/prune';
import type { Workspace } from '../files/workspace';
import { copyFiles } from '../revisions/copy-files';
import type { Session } from '../session';
import { accessOf, allow, changedSince, stampOf, stampsIn, subjectOf } from './access';
import { clearPageStorage, inheritStorage, readPageStorage, shareStorage, SiteStorage } from './site-storage';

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

test('a page that is deleted and written again keeps its data, which no other page gets', async () => {
  const { workspace, id } = await openPage();
  storeInPage(workspace, id, { days: '3' });
  workspace.delete(id);
  const again = await typeIn(workspace, 'page.html', '<h1>Again</h1>');
  const other = await typeIn(workspace, 'other.html', '<h1>Other</h1>');
  expect(again).not.toBe(id);
  expect(itemsOf(workspace, again)).toEqual({ days: '3' });

  for (const page of [again, other]) inheritStorage(workspace, page);
  storeInPage(workspace, again, { goal: '7' });
  expect(itemsOf(workspace, again)).toEqual({ days: '3', goal: '7' });
  expect(itemsOf(workspace, other)).toEqual({});
});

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

const store =
  (items: Record<string, string | null>, path = 'page.html') =>
  ({ workspace }: Session) =>
    storeInPage(workspace, workspace.find(path).id, items);
const stored =
  (path = 'page.html') =>
  ({ workspace }: Session) =>
    itemsOf(workspace, workspace.find(path).id);

async function pairWithPage() {
  const { desk, phone } = await pair();
  await desk.say('c', 'Hello');
  for (const path of ['page.html', 'index.html']) await desk.in('c', write(path, '<h1>Days</h1>'));
  await settle(desk, phone);
  return { desk, phone };
}

test('paired devices merge key by key, and a clearing reaches both', async () => {
  const { desk, phone } = await pairWithPage();
  await desk.in('c', store({ gone: '1', both: '1' }));
  await settle(desk, phone);
  await desk.in('c', store({ here: '1', both: 'here' }));
  await phone.in('c', store({ there: '1', both: 'there', gone: null }));
  await settle(desk, phone);
  const merged = await desk.in('c', stored());
  expect(merged).toEqual({ here: '1', there: '1', both: expect.stringMatching(/here/) });
  expect(await phone.in('c', stored())).toEqual(merged);
  await desk.in('c', ({ workspace }) => clearPageStorage(workspace, workspace.find('page.html').id));
  await settle(desk, phone);
  expect(await phone.in('c', stored())).toEqual({});
});

test('a page keeps what one device stored while another linked it to a site', async () => {
  const { desk, phone } = await pairWithPage();
  await phone.in('c', store({ days: null }));
  await settle(desk, phone);
  await phone.in('c', store({ days: '3' }));
  await desk.in('c', ({ workspace }) =>
    shareStorage(workspace, workspace.find('index.html').id, workspace.find('page.html').id),
  );
  await settle(desk, phone);
  await desk.in('c', ({ workspace }) => clearPageStorage(workspace, workspace.find('index.html').id));
  await settle(desk, phone);
  for (const device of [desk, phone]) expect(await device.in('c', stored())).toEqual({ days: '3' });
});

test('data that a deleting device had not seen is rescued with its page', async () => {
  const { desk, phone } = await pairWithPage();
  await desk.in('c', store({ old: '1' }));
  await settle(desk, phone);
  await phone.in('c', store({ days: '3' }));
  await deleteConversations(desk.app.store, ['c']);
  await settle(desk, phone);
  const [rescued] = await phone.rescued();
  const kept = await keepRescued(phone.app.sync.host, rescued);
  expect(await phone.in(kept, stored())).toEqual({ old: '1', days: '3' });
});

test('data that could not be saved comes back from the file of unsaved work', async () => {
  const { app, workspace, id } = await openPage();
  const later = await restoredFrom(app);
  storeInPage(workspace, id, { days: '3' });
  const file = await writeUnsavedWork(app.store);
  await restoreUnsavedWork(later.app, await planUnsavedWork(later.app.store, file));
  await expect.poll(() => itemsOf(later.workspace, id)).toEqual({ days: '3' });
});

test('a page shares its data with those that it links to, until the last is erased', async () => {
  const { workspace, id, doc } = await openPage();
  const [cart, game] = [await typeIn(workspace, 'cart.html', '1'), await typeIn(workspace, 'game.html', '2')];
  storeInPage(workspace, cart, { cart: 'tea' });
  storeInPage(workspace, game, { score: '9' });
  shareStorage(workspace, id, game);
  expect(itemsOf(workspace, id)).toEqual({});
  shareStorage(workspace, cart, id);
  shareStorage(workspace, id, game);
  expect([id, game].map((file) => itemsOf(workspace, file))).toEqual([{ cart: 'tea' }, { score: '9' }]);
  const erase = (file: string) => (workspace.delete(file), eraseDeleted(workspace, deletedFiles(workspace)));
  await erase(cart);
  expect(itemsOf(workspace, id)).toEqual({ cart: 'tea' });
  await erase(id);
  expect(JSON.stringify(itemMap(doc))).not.toContain('tea');
});

test('a clearing makes Easel forget the addresses of that page alone', async () => {
  const { app, workspace, id } = await openPage();
  const other = await typeIn(workspace, 'other.html', '1');
  const allowAddress = (page: string) =>
    allow(workspace, page, undefined, new Map([['a.test', ['https://a.test/?days=3']]]));
  const remembered = async () =>
    (await readConsents(app.store)).flatMap((each) => (each.addresses ? each.id : []));
  for (const page of [id, other]) await allowAddress(page);
  storeInPage(workspace, id, { days: '3' });
  await clearPageStorage(workspace, id);
  expect(await remembered()).toEqual([other]);
  await allowAddress(id);
  storeInPage(workspace, other, { days: '3' });
  await clearPageStorage(workspace, other);
  expect(await remembered()).toEqual([id]);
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

test('an hour of saving at every frame adds little to the document, and the last write is not lost', async () => {
  const { workspace, id, doc } = await openPage();
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  const size = () => Y.encodeStateAsUpdate(doc).length;
  const before = size();
  const site = SiteStorage.of(workspace, id);
  const writer = { file: id, stamps: () => [] };
  // The budget goes by time, so a frame each second is saved as often as sixty are.
  for (let frame = 1; frame <= 3600; frame++) {
    site.change(
      ['x', 'y', 'score'].map((key) => [key, String(frame)]),
      writer,
    );
    vi.advanceTimersByTime(1000);
  }
  vi.advanceTimersByTime(6000);
  expect(size() - before).toBeLessThan(30_000);
  expect([...itemMap(doc).values()]).toContainEqual(expect.objectContaining({ json: '["score","3600"]' }));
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

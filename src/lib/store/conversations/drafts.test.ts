import Dexie from 'dexie';
import { expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { eraseDraftsOfDeleted } from './clean-up';
import { deleteConversations } from './delete';
import { EMPTY_DRAFT } from './drafts';

const unsent = (text: string) => ({ text, files: [] });
const another = async ({ store }: App) => store.saved().then(() => openApp(store.db.name));
const decoded = (updates: Uint8Array[]) => updates.map((data) => new TextDecoder().decode(data)).join('');
const storedText = async ({ store }: App) =>
  decoded((await store.db.updates.toArray()).map(({ data }) => data));

test('what was typed in a deleted conversation is given once, and then forgotten', async () => {
  const { drafts } = await openApp();
  drafts.set('c', { text: 'Half a thought', files: [] });
  await drafts.erase(['c']);
  expect([drafts.takeWritten('c'), drafts.takeWritten('c')]).toEqual([['Half a thought'], []]);
});

test('a draft that cannot be stored is not called saved, and is stored once it can be', async () => {
  const app = await openApp();
  const write = vi.spyOn(app.store.db, 'write').mockRejectedValue(new DOMException('', 'QuotaExceededError'));
  app.drafts.set('new', unsent('Dear all'));
  await app.store.flush();
  expect(app.store.state.value).toMatchObject({ status: 'failed', cause: 'full' });

  write.mockRestore();
  expect((await another(app)).drafts.get('new')).toEqual(unsent('Dear all'));
});

test('a draft that format 1 kept in the local state comes back, and leaves that place', async () => {
  const old = await openApp();
  const { name } = old.store.db;
  old.local.set('draft/plans', { text: 'Half a thought', files: ['picture'] });
  old.local.set('layout', 'kept');

  const app = await openApp(name);
  expect(app.drafts.get('plans')).toEqual({ text: 'Half a thought', files: ['picture'] });
  const local = await new Dexie(`${name}-local`).open();
  await vi.waitFor(async () => expect(decoded(await local.table('updates').toArray())).not.toContain('Half'));
  local.close();

  app.drafts.set('plans', EMPTY_DRAFT);
  const later = await another(app);
  expect([later.drafts.get('plans'), later.local.get('layout', '')]).toEqual([undefined, 'kept']);
});

test('two tabs that write in one place each keep their message', async () => {
  const first = await openApp();
  const second = await another(first);
  first.drafts.set('new', unsent('One'));
  second.drafts.set('new', unsent('Two'));
  await Promise.all([first.store.saved(), second.store.saved()]);

  const third = await another(first);
  const take = () => {
    const text = third.drafts.get('new')?.text;
    third.drafts.set('new', EMPTY_DRAFT);
    return text;
  };
  expect([take(), take(), take()].sort()).toEqual(['One', 'Two', undefined]);
});

test('a tab hears when another takes its message over', async () => {
  const first = await openApp();
  const heard = new Promise((resolve) => first.drafts.onTaken(resolve));
  first.drafts.set('plans', unsent('Mine'));
  const second = await another(first);
  second.drafts.get('plans');
  second.drafts.set('plans', unsent('Something else'));
  expect(await heard).toBe('plans');
});

test('deleting a conversation leaves no byte of its drafts, whichever tab they were typed in', async () => {
  const app = await openApp();
  const other = await another(app);
  const { id, conversation } = await openSession(app);
  conversation.begin();
  other.drafts.set(id, unsent('secret, since sent'));
  other.drafts.set(id, unsent('unsent secret'));
  other.drafts.set(`${id}/event`, unsent('secret edit'));
  other.drafts.set('another', unsent('innocent'));
  await other.store.saved();
  expect(await storedText(app)).toContain('secret');

  await deleteConversations(app.store, [id]);

  await vi.waitFor(async () => expect(await storedText(app)).not.toContain('secret'));
  expect((await another(app)).drafts.get('another')).toEqual(unsent('innocent'));
});

test('a draft that outlived its conversation is swept', async () => {
  const app = await openApp();
  await deleteConversations(app.store, ['gone']);
  const later = await another(app);
  later.drafts.set('gone', unsent('secret'));
  later.drafts.set('new', unsent('innocent'));
  await eraseDraftsOfDeleted(later.store, later.drafts);
  expect(later.drafts.conversations).toEqual(['new']);
});

import Dexie from 'dexie';
import { describe, expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { writeUnsavedWork } from '$lib/backup/unsaved-work/write';
import { withHandle } from '$lib/base/pool';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { deleteConversations } from './conversations/delete';

const anotherTab = (app: App) => openApp(app.store.db.name);
const textsOf = async (app: App, id: string) =>
  (await openSession(app, id)).conversation.tree.all().map((event) => event.kind === 'user' && event.text);

/** Makes every write to the log fail as a full disk does, until the returned function is called. */
function fillStorage({ store }: App) {
  const full = new DOMException('Full', 'QuotaExceededError');
  const spy = vi.spyOn(store.db.updates, 'add').mockImplementation(() => Dexie.Promise.reject(full));
  return () => spy.mockRestore();
}

describe('saving', () => {
  test('a new conversation is not stored or listed until it begins', async () => {
    const app = await openApp();
    const { conversation } = await openSession(app);
    await app.store.flush();
    expect(await app.store.db.docs.count()).toBe(0);

    conversation.begin();
    conversation.append(null, { kind: 'user', text: '  Plan\nthe trip ' });
    expect(app.store.state.value.status).toBe('saving');
    await app.store.saved();
    expect(await app.store.db.list.toArray()).toMatchObject([{ title: 'Plan the trip' }]);
  });

  test('a failed write loses neither itself nor what follows', async () => {
    const app = await openApp();
    const { id, conversation, workspace } = await openSession(app);
    conversation.append(null, { kind: 'user', text: 'before' });
    await app.store.saved();

    const makeRoom = fillStorage(app);
    conversation.append(null, { kind: 'user', text: 'while full' });
    await workspace.write('notes.md', 'a file, while full', { author: 'user' });
    await app.store.flush();
    expect(app.store.state.value).toMatchObject({ status: 'failed', cause: 'full' });
    const rescued = await (await writeUnsavedWork(app.store)).text();
    expect(rescued).toContain('"while full"');
    expect(rescued).toContain('a file, while full');

    makeRoom();
    conversation.append(null, { kind: 'user', text: 'after' });
    await app.store.saved();
    const later = await anotherTab(app);
    expect(await textsOf(later, id)).toEqual(['before', 'while full', 'after']);
    const files = (await openSession(later, id)).workspace;
    expect(await files.readText(files.find('notes.md')!.id)).toBe('a file, while full');
  });

  test('work in a closed conversation waits for room too', async () => {
    const app = await openApp();
    const makeRoom = fillStorage(app);
    await withHandle(app.sessions.open('closed'), ({ conversation }) => {
      conversation.append(null, { kind: 'user', text: 'kept' });
    });
    await app.store.flush();
    makeRoom();
    await app.store.saved();
    expect(await textsOf(await anotherTab(app), 'closed')).toEqual(['kept']);
  });

  test('two tabs that write at once both survive, and the list row has both', async () => {
    const one = await openApp();
    const two = await anotherTab(one);
    const [first, second] = await Promise.all([openSession(one, 'c'), openSession(two, 'c')]);
    first.conversation.meta.update({ createdAt: 1, pinned: true });
    second.conversation.meta.update({ createdAt: 1, title: 'Shared' });
    await Promise.all([one.store.saved(), two.store.saved()]);

    expect(await one.store.db.list.get('c')).toMatchObject({ pinned: true, title: 'Shared' });
    await vi.waitFor(() => expect(first.conversation.meta.value).toEqual(second.conversation.meta.value));
  });

  test('a long log is compacted without losing a reader its place', async () => {
    const app = await openApp();
    const reader = await anotherTab(app);
    const { conversation: read } = await openSession(reader, 'c');
    await withHandle(app.sessions.open('c'), async ({ conversation }) => {
      for (let count = 0; count < 120; count++) {
        conversation.append(null, { kind: 'user', text: `${count}` });
        await app.store.flush();
      }
    });
    await vi.waitFor(async () => expect(await app.store.db.updates.count()).toBe(1));
    await reader.store.refresh();
    expect(read.tree.size).toBe(120);
    expect(await textsOf(await anotherTab(app), 'c')).toHaveLength(120);
  });

  test('the log of a document that stays open stays short, while another tab writes to it too', async () => {
    const app = await openApp();
    const tabs = [app, await anotherTab(app)];
    const sessions = await Promise.all(tabs.map((tab) => openSession(tab, 'c')));
    let longest = 0;
    for (let count = 0; count < 450; count++) {
      const at = Number(count % 7 === 0);
      sessions[at].conversation.append(null, { kind: 'user', text: `${count}` });
      await tabs[at].store.flush();
      longest = Math.max(longest, await app.store.db.updates.count());
    }
    expect(longest).toBeLessThan(150);
    expect(await textsOf(await anotherTab(app), 'c')).toHaveLength(450);
  });

  test('a commit that is under way when a newer version opens the data is the last', async () => {
    const app = await openApp();
    const { store } = app;
    const { conversation } = await openSession(app, 'c');
    const states: string[] = [];
    store.state.subscribe(({ status }) => states.push(status));
    conversation.append(null, { kind: 'user', text: 'Under way' });
    const newer = indexedDB.open(store.db.name, store.db.backendDB().version + 10);
    await Promise.all([store.flush(), new Promise((resolve) => (newer.onsuccess = resolve))]);
    conversation.append(null, { kind: 'user', text: 'Too late' });
    await store.flush();
    expect(states.slice(states.indexOf('failed'))).toEqual(['failed']);
    expect(await textsOf(await anotherTab(app), 'c')).not.toContain('Too late');
  });

  test('a log with a gap is refused, not shown in part', async () => {
    const app = await openApp();
    const { conversation } = await openSession(app, 'c');
    for (const text of ['one', 'two', 'three']) {
      conversation.append(null, { kind: 'user', text });
      await app.store.flush();
    }
    await app.store.db.updates.delete((await app.store.db.updates.toArray())[1].seq);
    await expect(openSession(await anotherTab(app), 'c')).rejects.toThrow('history is missing');
  });

  test('a database from a newer version is not written to', async () => {
    const { store } = await openApp();
    const newer = indexedDB.open(store.db.name, store.db.backendDB().version + 10);
    await new Promise((resolve) => (newer.onsuccess = resolve));
    expect(store.state.value).toMatchObject({ cause: 'newer-format' });

    const app = await openApp(store.db.name);
    (await openSession(app)).conversation.begin();
    await app.store.flush();
    expect(app.store.state.value).toMatchObject({ cause: 'newer-format' });
    expect(await app.store.db.updates.count()).toBe(0);
  });
});

describe('deleting', () => {
  test('frees what only that conversation used, and a late writer brings nothing back', async () => {
    const app = await openApp();
    const [doomed, kept] = await Promise.all([openSession(app, 'doomed'), openSession(app, 'kept')]);
    await doomed.newCanvas('own.txt', 'only here');
    await doomed.workspace.openCanvas(doomed.canvas!.id);
    await Promise.all([doomed.newCanvas('a.txt', 'in both'), kept.newCanvas('a.txt', 'in both')]);
    await app.store.saved();
    const other = await anotherTab(app);
    const late = await openSession(other, 'doomed');

    await deleteConversations(app.store, ['doomed']);
    late.conversation.append(null, { kind: 'user', text: 'too late' });
    await other.store.saved();

    const { db } = app.store;
    expect(late.deleted.value).toBe(true);
    expect((await db.updates.toArray()).filter(({ doc }) => doc.includes('doomed'))).toEqual([]);
    expect(await db.list.toCollection().primaryKeys()).toEqual(['kept']);
    expect(await db.blobs.count()).toBe(1);
    expect(await kept.workspace.readText(kept.canvas!.id)).toBe('in both');
  });
});

test('a blob streams as the bytes that were stored, deflated or not', async () => {
  const { blobs } = (await openApp()).store;
  const text = Array.from({ length: 30_000 }, (_, line) => `é${line}`).join('\n');
  for (const content of [text, new TextEncoder().encode(`${text}!`)]) {
    const hash = await blobs.put('doc', content);
    expect(await new Response(await blobs.stream(hash)).text()).toBe(await blobs.text(hash));
  }
});

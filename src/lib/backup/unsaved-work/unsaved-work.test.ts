import { readFileSync } from 'node:fs';
import Dexie from 'dexie';
import { describe, expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { newId } from '$lib/base/ids';
import { until } from '$lib/base/signal';
import { deleteConversations } from '$lib/store/conversations/delete';
import { Drafts } from '$lib/store/conversations/drafts';
import type { Session } from '$lib/workspace/session';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { everythingIn } from '../../../../tests/support/stored-data';
import { restorableKindOf } from '../recognise';
import { planUnsavedWork } from './plan';
import { restoreUnsavedWork } from './restore';
import { writeUnsavedWork } from './write';

const fixture = (name: string) =>
  readFileSync(new URL(`../../../../tests/fixtures/format-1/${name}`, import.meta.url), 'utf8');
const model = { connection: 'c', model: 'm' };

async function restoreInto(app: App, file: Blob, revive = false) {
  expect(await restorableKindOf(file)).toBe('unsaved-work');
  const plan = await planUnsavedWork(app.store, file);
  return { ...(await restoreUnsavedWork(app, plan, { revive })), deleted: plan.deleted };
}

const shown = ({ conversation }: Session) =>
  conversation.path.value.map((event) => ('text' in event ? event.text : event.kind));
const fileText = ({ workspace }: Session, path: string) => workspace.readText(workspace.find(path)!.id);

async function type({ workspace }: Session, path: string, text: string, at?: number) {
  const canvas = (await workspace.openCanvas(workspace.find(path)!.id)).value;
  canvas.text.insert(at ?? canvas.text.length, text);
}

/** What a new tab finds on disk. */
async function reopened(app: App, id: string) {
  await app.store.saved();
  return openSession(await openApp(app.store.db.name), id);
}

describe('a file of format 1', () => {
  const json = fixture('unsaved-work.json');
  const file = new Blob([json]);
  const PLAN = '# Pond\n\nDig in March.\n\nLine it.\n\nFill with rain.\nWait a week.\n';

  /** The database that its tab left behind, upgraded. */
  async function leftBehind() {
    const tables: { name: string; schema: string; rows: unknown[]; keys?: string[] }[] = JSON.parse(
      fixture('unsaved-work-database.json'),
      (_, value) => (value?.base64 ? new Uint8Array(Buffer.from(value.base64, 'base64')) : value),
    );
    const db = new Dexie(newId());
    db.version(1).stores(Object.fromEntries(tables.map(({ name, schema }) => [name, schema])));
    for (const { name, rows, keys } of tables) await db.table(name).bulkAdd(rows, keys);
    db.close();
    return openApp(db.name);
  }

  test('brings back messages, files and typing, sets nothing running, and only once', async () => {
    const app = await leftBehind();
    const report = await restoreInto(app, file);
    expect(report.conversations).toMatchObject({ added: 1, updated: 1, unchanged: 0 });

    const pond = await reopened(app, 'pond');
    const { conversation, workspace } = pond;
    expect(shown(pond)).toEqual([
      'Plan a pond',
      'Choose a sunny spot.',
      'Which plants?',
      'Water lilies and',
      'And fish?',
    ]);
    expect(conversation.meta.value).toMatchObject({ title: 'Wildlife pond', tags: ['water'] });
    expect([conversation.inbox.value, conversation.streams.value]).toEqual([[], []]);
    expect(conversation.spend.value).toHaveLength(1);
    expect(await fileText(pond, 'plan.md')).toBe(PLAN);
    expect(await fileText(pond, 'costs.csv')).toBe('item,cost\nliner,40\npump,25\nsand,8\n');
    expect(workspace.revisions(workspace.find('costs.csv')!.id)).toHaveLength(3);
    expect(await fileText(pond, 'depth.py')).toBe('print(0.6)\r\n');
    expect(workspace.volume.table.restored.get(workspace.find('depth.py')!.id)).toBeDefined();
    expect([...(await workspace.read(workspace.find('shape.bin')!.id))]).toEqual([255, 0, 1]);
    expect((await reopened(app, 'shed')).conversation.meta.value.approval).toBe('risky');
    expect(app.settings.profiles.get('digger')).toEqual({ id: 'digger', name: 'Digger' });
    expect(app.settings.automations.get('level')?.paused).toBe('user');

    // It does not tell whether these were written before or after what is here.
    expect(report.offers?.map(({ text }) => text)).toEqual([
      'Instructions: Be brief. Use metres.',
      'Instructions: The soil is clay, and wet.',
    ]);
    for (const { take } of report.offers ?? []) await take();
    expect(app.settings.projects.get('garden')?.instructions).toBe('The soil is clay, and wet.');

    const before = await everythingIn(app);
    expect(await restoreInto(app, file)).toMatchObject({ conversations: { unchanged: 2 }, offers: [] });
    expect(await everythingIn(app)).toEqual(before);
  });

  test('work done since stays, and a reply that was ended short is made whole', async () => {
    const app = await leftBehind();
    const session = await openSession(app, 'pond');
    app.runs.recover(session);
    await until(session.conversation.path, (path) => path.length > 1);
    expect(shown(session)).toEqual(['Plan a pond', 'Choose a sunny']);
    session.conversation.meta.update({ title: 'Frog pond', tags: ['frogs'] });
    await type(session, 'plan.md', 'Frog ', 2);
    await session.workspace.write('costs.csv', 'item,cost\nliner,40\nspade,9\n', { author: 'user' });

    const { offers, notes } = await restoreInto(app, file);
    const pond = await reopened(app, 'pond');
    expect(shown(pond)[1]).toBe('Choose a sunny spot.');
    expect(pond.conversation.meta.value).toMatchObject({ title: 'Frog pond', tags: ['frogs', 'water'] });
    expect(offers?.map(({ text }) => text)).toContain('Title: Wildlife pond');
    expect(await fileText(pond, 'plan.md')).toBe(PLAN.replace('Pond', 'Frog Pond'));
    expect(await fileText(pond, 'costs.csv')).toContain('spade');
    expect(pond.workspace.proposals(pond.workspace.find('costs.csv')!.id)).toHaveLength(1);
    expect(notes).toContainEqual(expect.stringContaining('costs.csv has changed since'));

    await restoreInto(app, file);
    expect(await fileText(await reopened(app, 'pond'), 'plan.md')).toBe(PLAN.replace('Pond', 'Frog Pond'));
  });

  test.each([
    ['with its workspace', /./],
    ['before any pause', /^canvas/],
  ])('typing that was stored only in part goes on without a conflict, %s', async (_, ids) => {
    const app = await leftBehind();
    await type(await openSession(app, 'pond'), 'plan.md', '\nFill wi');
    const work = JSON.parse(json);
    work.documents = work.documents.filter(({ id }: { id: string }) => ids.test(id));
    await restoreInto(app, new Blob([JSON.stringify(work)]));
    const pond = await reopened(app, 'pond');
    expect(await fileText(pond, 'plan.md')).toBe(PLAN);
    expect(pond.workspace.volume.table.proposals.value).toEqual([]);
  });

  test('on another device it gives all that it holds, and names the rest', async () => {
    const app = await openApp();
    const { conversations, notes } = await restoreInto(app, file);
    expect(conversations.added).toBe(2);
    expect(notes).toContainEqual(expect.stringContaining('old.txt had been saved'));
    expect(await fileText(await reopened(app, 'pond'), 'plan.md')).toBe(PLAN);
  });

  test('a conversation that was deleted to make room comes back only when asked for', async () => {
    const app = await leftBehind();
    await deleteConversations(app.store, ['pond']);
    expect(await restoreInto(app, file)).toMatchObject({
      deleted: ['Wildlife pond'],
      conversations: { added: 1, deleted: 1 },
    });
    expect(await app.store.db.list.toCollection().primaryKeys()).toEqual(['shed']);
    await restoreInto(app, file, true);
    expect(await fileText(await reopened(app, 'pond'), 'plan.md')).toBe(PLAN);
  });

  test.each([
    [json.slice(0, 3000), 'cut short'],
    [json.replace('pump,25', 'pump,26'), 'has been changed'],
    [
      json.replace('"parent": "ask"', '"parent": 7'),
      'conversation/pond has a wrong value at “events.1.parent”',
    ],
    [json.replace(/}\s*$/, ', "format": 3 }'), 'newer version'],
  ])('a damaged or newer one is refused: %#', async (content, reason) => {
    await expect(restoreInto(await openApp(), new Blob([content]))).rejects.toThrow(reason);
  });
});

describe('the present file', () => {
  const ESSAY = 'A long first line of the essay.\n\nA second paragraph.\n';

  /** A tab that saved some work and then could save no more, and the tab that is opened in its place. */
  async function stranded() {
    const lost = await openApp();
    const session = await openSession(lost, 'essay');
    const { conversation, workspace } = session;
    conversation.begin();
    conversation.meta.update({ title: 'Draft', tags: ['old'] });
    const ask = conversation.append(null, { kind: 'user', text: 'Write' });
    conversation.streams.start({
      id: 'reply',
      parent: ask.id,
      time: ask.time + 1,
      device: lost.store.deviceId,
      model,
    });
    conversation.streams.write('reply', { text: 'Here', reasoning: '' });
    await workspace.write('essay.md', ESSAY, { author: 'agent' });
    await workspace.write('notes.md', 'One\n', { author: 'agent' });
    await type(session, 'essay.md', 'Typ');
    lost.settings.projects.put({ id: 'book', name: 'Book', instructions: 'Be plain.' });
    await lost.connections.save({
      id: 'c',
      name: 'Home',
      preset: 'custom',
      baseUrl: 'http://127.0.0.1:1/v1',
      models: [],
    });
    const drafts = await Drafts.open(lost.store, lost.local);
    await lost.store.saved();

    vi.spyOn(lost.store.db, 'write').mockRejectedValue(new DOMException('', 'QuotaExceededError'));
    conversation.meta.update({ title: 'Essay', tags: ['new'] });
    conversation.streams.write('reply', { text: 'Here it is', reasoning: '' });
    conversation.inbox.put({
      id: 'next',
      kind: 'message',
      message: { text: 'Shorter' },
      time: 1,
      device: lost.store.deviceId,
    });
    await type(session, 'essay.md', 'ed on.');
    await workspace.checkpoint();
    await type(session, 'essay.md', ' And on.');
    await workspace.write('notes.md', 'One\nTwo\n', { author: 'agent' });
    expect(workspace.find('notes.md')?.revision.patch).toBeDefined();
    drafts.set('essay', { text: 'Not sent yet', files: [] });
    lost.settings.projects.put({ id: 'book', name: 'Book', instructions: 'Be plain.\nBe kind.' });
    lost.settings.connections.put({
      ...lost.settings.connections.get('c')!,
      baseUrl: 'http://127.0.0.1:2/v1',
    });
    await lost.store.flush();
    return { file: await writeUnsavedWork(lost.store), app: await openApp(lost.store.db.name) };
  }

  test('merges with what was done since: patches, typing, removals, settings and unsent text', async () => {
    const { file, app } = await stranded();
    const session = await openSession(app, 'essay');
    app.runs.recover(session);
    await vi.waitFor(() => expect(shown(session)).toEqual(['Write', 'Here']));
    await type(session, 'essay.md', 'Title\n', 0);
    await session.workspace.checkpoint();

    const report = await restoreInto(app, file);
    expect(report).toMatchObject({ conversations: { added: 0, updated: 1 }, offers: [] });
    const essay = await reopened(app, 'essay');
    expect(shown(essay)).toEqual(['Write', 'Here it is', 'Shorter']);
    expect(essay.conversation.inbox.value).toEqual([]);
    expect(essay.conversation.meta.value).toMatchObject({ title: 'Essay', tags: ['new'] });
    expect(await fileText(essay, 'essay.md')).toBe(`Title\n${ESSAY}Typed on. And on.`);
    expect(await fileText(essay, 'notes.md')).toBe('One\nTwo\n');
    expect((await Drafts.open(app.store, app.local)).get('essay')?.text).toBe('Not sent yet');
    expect(app.settings.projects.get('book')?.instructions).toBe('Be plain.\nBe kind.');
    expect(app.settings.connections.get('c')?.baseUrl).toBe('http://127.0.0.1:1/v1');
    expect(report.notes).toContainEqual(expect.stringContaining('“Home” has another address'));

    const before = await everythingIn(app);
    expect((await restoreInto(app, file)).conversations).toMatchObject({ updated: 0, unchanged: 1 });
    expect(await everythingIn(app)).toEqual(before);
  });

  test('holds a patched file’s text, and gives it to a device that has nothing', async () => {
    const { file } = await stranded();
    expect(await file.text()).toContain(JSON.stringify('One\nTwo\n'));
    const other = await openApp();
    other.settings.projects.put({ id: 'book', name: 'Mine' });
    const { offers } = await restoreInto(other, file);
    const essay = await reopened(other, 'essay');
    expect(shown(essay)).toEqual(['Write', 'Here it is', 'Shorter']);
    expect(await fileText(essay, 'notes.md')).toBe('One\nTwo\n');
    expect(await fileText(essay, 'essay.md')).toBe(`${ESSAY}Typed on. And on.`);
    expect(other.settings.projects.get('book')).toEqual({ id: 'book', name: 'Mine' });
    expect(offers).toHaveLength(1);
  });

  test('storage that is still full changes nothing', async () => {
    const { file, app } = await stranded();
    const before = await app.store.db.updates.count();
    const plan = await planUnsavedWork(app.store, file);
    vi.spyOn(app.store.db.list, 'put').mockRejectedValue(new DOMException('', 'QuotaExceededError'));
    await expect(restoreUnsavedWork(app, plan)).rejects.toMatchObject({ name: 'QuotaExceededError' });
    expect(await app.store.db.updates.count()).toBe(before);
  });
});

import { expect, test, vi } from 'vitest';
import { applyChanges } from '$lib/features/children/copies/apply';
import { copyWorkspace, childDifferences } from '$lib/features/children/copies/changes';
import { openApp, openSession } from '../../../tests/support/memory-app';

async function textsOf({ workspace }) {
  const entries = workspace.files.value.map(async ({ id, path }) => [path, await workspace.readText(id)]);
  return Object.fromEntries(await Promise.all(entries));
}

const BEFORE = { 'a.txt': 'a\n', 'b.txt': 'b\n', 'gone.txt': 'gone\n' };
const AFTER = { 'a.txt': 'A\n', 'b.txt': 'B\n', 'new.txt': 'new\n' };

async function start(app) {
  const session = await openSession(app, 'parent');
  for (const [path, text] of Object.entries(BEFORE))
    await session.workspace.write(path, text, { author: 'user' });
  await session.workspace.openCanvas(session.workspace.find('a.txt')!.id);
  return session;
}

async function change({ workspace }) {
  const changes = [workspace.delete(workspace.find('gone.txt').id)];
  for (const [path, text] of Object.entries(AFTER))
    changes.push((await workspace.write(path, text, { author: 'agent' })).change);
  return changes;
}

/** What a restart finds when the action that `prepare` gives is cut after no commit, after one, and so on. */
async function afterEachCut(prepare, look) {
  const found = [];
  for (let allowed = 0, cut = true; cut; allowed++) {
    const app = await openApp();
    const action = await prepare(app);
    await app.store.saved();
    const { db } = app.store;
    const write = db.write.bind(db);
    let commits = 0;
    vi.spyOn(db, 'write').mockImplementation((job) =>
      commits++ < allowed ? write(job) : Promise.reject(new Error('Cut')),
    );
    await action();
    await app.store.flush();
    cut = commits > allowed;
    found.push(await look(await openApp(db.name)));
  }
  return found;
}

test('a child’s changes arrive whole, and are then no longer on offer, or not at all', async () => {
  const prepare = async (app) => {
    const [parent, child] = [await start(app), await openSession(app, 'child')];
    child.conversation.meta.update({ files: { workspace: 'isolated' } });
    await copyWorkspace(parent.workspace, child);
    await change(child);
    return () => applyChanges(child, parent.workspace);
  };
  const look = async (app) => [
    await textsOf(await openSession(app, 'parent')),
    (await childDifferences(await openSession(app, 'child'))).length,
  ];
  expect(await afterEachCut(prepare, look)).toEqual([
    [BEFORE, 4],
    [AFTER, 0],
  ]);
});

test('Undo arrives whole or not at all', async () => {
  const prepare = async (app) => {
    const session = await start(app);
    const changes = await change(session);
    return () => session.workspace.undo(changes);
  };
  const look = async (app) => textsOf(await openSession(app, 'parent'));
  expect(await afterEachCut(prepare, look)).toEqual([AFTER, BEFORE]);
});

test('Undo changes nothing when one of the earlier contents is gone', async () => {
  const session = await start(await openApp());
  const [first, second, ...rest] = await change(session);
  await expect(session.workspace.undo([first, { ...second, before: 'pruned' }, ...rest])).rejects.toThrow(
    'have been pruned',
  );
  expect(await textsOf(session)).toEqual(AFTER);
});

test('other work is saved while a child’s changes wait for a download', async () => {
  const app = await openApp();
  const [parent, child] = [await openSession(app), await openSession(app)];
  await parent.workspace.write('a.txt', 'a\n', { author: 'user' });
  child.conversation.meta.update({ files: { workspace: 'isolated' } });
  await copyWorkspace(parent.workspace, child);
  await child.workspace.write('a.txt', 'A\n', { author: 'agent' });
  const { change } = await parent.workspace.write('a.txt', 'large '.repeat(9000), { author: 'user' });
  await app.store.saved();
  await app.store.db.blobs.delete(change.hash!);

  await new Promise((asked) => {
    app.store.blobs.fetch = () => new Promise(asked);
    void applyChanges(child, parent.workspace);
  });
  parent.conversation.begin();
  await app.store.saved();
  expect(await app.store.db.list.count()).toBe(1);
});

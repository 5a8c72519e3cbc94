import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../../../tests/support/memory-app';
import { applyChanges } from './apply';
import { copyWorkspace, childDifferences } from './changes';

/** Null deletes the file. */
async function put({ workspace }, files) {
  for (const [path, content] of Object.entries(files)) {
    if (content === null) workspace.delete(workspace.find(path).id);
    else await workspace.write(path, content, { author: 'agent' });
  }
}

async function textsOf({ workspace }) {
  const entries = workspace.files.value.map(async ({ id, path }) => [path, await workspace.readText(id)]);
  return Object.fromEntries(await Promise.all(entries));
}

async function family(files) {
  const app = await openApp();
  const [parent, child] = await Promise.all([openSession(app), openSession(app)]);
  parent.workspace.mountProject((await app.sessions.openVolume('project')).value);
  await put(parent, files);
  child.conversation.meta.update({ files: { workspace: 'isolated' } });
  await copyWorkspace(parent.workspace, child);
  return { app, parent, child };
}

test('a copy includes the project, which changes only when the copy is applied, and only once', async () => {
  const { parent, child } = await family({
    'project/a.txt': '1\n2\n3\n',
    'old.txt': 'x\n',
    'moved.txt': 'm\n',
  });
  await put(child, {
    'project/a.txt': 'one\n2\n3\n',
    'old.txt': null,
    'old.txt/new.txt': 'n\n',
    'moved.txt': 'M\n',
  });
  expect((await textsOf(parent))['project/a.txt']).toBe('1\n2\n3\n');
  await put(parent, { 'project/a.txt': '1\n2\nthree\n' });
  parent.workspace.rename(parent.workspace.find('moved.txt').id, 'there.txt');

  expect((await applyChanges(child, parent.workspace)).conflicts).toEqual([]);
  expect(await textsOf(parent)).toEqual({
    'project/a.txt': 'one\n2\nthree\n',
    'old.txt/new.txt': 'n\n',
    'there.txt': 'M\n',
  });
  expect(await childDifferences(child)).toEqual([]);
});

test.each([
  ['the same lines', { a: 'ours\n' }, { a: 'theirs\n' }, { a: 'ours\n' }, 'same lines'],
  ['the same new file', { b: 'ours\n' }, { b: 'theirs\n' }, { a: 'base\n', b: 'ours\n' }, 'same lines'],
  ['deleted there', { a: 'ours\n' }, { a: null }, { a: 'ours\n' }, 'so it stays'],
  ['deleted here', { a: null }, { a: 'theirs\n' }, { a: 'theirs\n' }, 'so it is back'],
  ['not text', { a: 'ours\n' }, { a: new Uint8Array([0]) }, { a: 'ours\n', 'a-2': '\0' }, 'version is a-2'],
  ['a folder in the way', { 'b/c': '' }, { b: 'theirs\n' }, { a: 'base\n', 'b/c': '' }, 'not applied'],
])('a conflict loses nothing and is told: %s', async (_, ours, theirs, result, message) => {
  const { parent, child } = await family({ a: 'base\n' });
  await put(parent, ours);
  await put(child, theirs);
  const { conflicts } = await applyChanges(child, parent.workspace);
  expect(conflicts).toMatchObject([{ message: expect.stringContaining(message) }]);
  expect(await textsOf(parent)).toEqual(result);
});

test('what was applied and then undone can be applied again, beside later edits', async () => {
  const before = { 'a.txt': '1\n2\n3\n4\n5\n', 'b.txt': 'b\n', 'old.txt': 'x\n' };
  const { parent, child } = await family(before);
  const { workspace } = parent;
  const offered = async () => (await childDifferences(child, workspace)).map(({ path }) => path);
  await put(child, { 'a.txt': 'one\n2\n3\n4\n5\n', 'b.txt': 'B\n', 'old.txt': null, 'new.txt': 'n\n' });
  const { changes } = await applyChanges(child, workspace);
  await put(parent, { 'a.txt': 'one\n2\n3\n4\nfive\n' });
  expect(await offered()).toEqual([]);

  await workspace.undo(changes);
  expect(await offered()).toEqual(['a.txt', 'b.txt', 'new.txt', 'old.txt']);
  expect((await applyChanges(child, workspace)).conflicts).toEqual([]);
  expect(await textsOf(parent)).toEqual({
    'a.txt': 'one\n2\n3\n4\nfive\n',
    'b.txt': 'B\n',
    'new.txt': 'n\n',
  });

  await put(parent, { 'b.txt': 'Better\n' });
  workspace.rename(workspace.find('new.txt').id, 'renamed.txt');
  expect(await offered()).toEqual([]);
});

test('a version that could not be merged is offered again once its copy is undone', async () => {
  const { parent, child } = await family({ a: 'base\n' });
  const { workspace } = parent;
  await put(parent, { a: 'ours\n' });
  await put(child, { a: new Uint8Array([0]) });
  await workspace.undo((await applyChanges(child, workspace)).changes);
  await applyChanges(child, workspace);
  expect(await textsOf(parent)).toEqual({ a: 'ours\n', 'a-2': '\0' });
  expect(await childDifferences(child, workspace)).toEqual([]);
});

test.each([1, 2])('undoing the last %i of two applies to one line leads to no conflict', async (count) => {
  const { parent, child } = await family({ 'a.txt': '1\n2\n3\n' });
  const applied = [];
  for (const line of ['one', 'uno']) {
    await put(child, { 'a.txt': `${line}\n2\n3\n` });
    applied.push(...(await applyChanges(child, parent.workspace)).changes);
  }
  await parent.workspace.undo(applied.slice(-count));
  expect((await applyChanges(child, parent.workspace)).conflicts).toEqual([]);
  expect(await textsOf(parent)).toEqual({ 'a.txt': 'uno\n2\n3\n' });
});

test('a repository’s file that a child has only downloaded is not one of its changes', async () => {
  const { parent, child } = await family({});
  const { change } = await child.workspace.write('logo.png', new Uint8Array([0]), { author: 'import' });
  child.workspace.volume.table.downloads.put({ id: 'logo.png', sha: 'abc', hash: change.hash });
  expect(await childDifferences(child, parent.workspace)).toEqual([]);
  await put(child, { 'logo.png': new Uint8Array([0, 1]) });
  expect(await childDifferences(child, parent.workspace)).toMatchObject([{ path: 'logo.png' }]);
});

import { expect, test } from 'vitest';
import { changesIn } from '$lib/domain/conversation/folds';
import { untrustedTextIds } from '$lib/workspace/files/untrusted-text';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { openSession } from '../../../../tests/support/memory-app';
import { branch } from '../branch';

async function start() {
  const chat = await startWithFiles({ 'a.txt': 'A', 'b.txt': 'B', 'old/c.txt': 'C' });
  const { workspace, conversation } = chat.session;
  const paths = (files = workspace.files) => files.value.map(({ path }) => path);
  return { ...chat, workspace, paths, undoAll: () => workspace.undo(changesIn(conversation.path.value)) };
}

test.each([
  ['a.txt', 'new/z.md', 'new/z.md'],
  ['a.txt', 'old', 'old/a.txt'],
  ['a.txt', 'new/', 'new/a.txt'],
  ['old/c.txt', '.', 'c.txt'],
])('moving %s to %s gives %s, and keeps its revisions', async (path, new_path, result) => {
  const { use, workspace } = await start();
  const { id, revision } = workspace.find(path);
  await use('move_file', { path, new_path });
  expect(workspace.get(id)).toMatchObject({ path: result, revision });
});

test.each([
  ['b.txt', 'already a file named b.txt'],
  ['../a.txt', 'outside the workspace'],
  ['b.txt/a.txt', 'is a file, not a folder'],
])('a move to %s is refused', async (new_path, reason) => {
  const { use, paths } = await start();
  expect((await use('move_file', { path: 'a.txt', new_path })).output).toContain(reason);
  expect(paths()).toEqual(['a.txt', 'b.txt', 'old/c.txt']);
});

test('Undo takes back a deletion, a move into its place and an edit', async () => {
  const { use, workspace, paths, undoAll } = await start();
  await use('delete_file', { path: 'b.txt' });
  await use('move_file', { path: 'a.txt', new_path: 'b.txt' });
  await use('edit_file', { path: 'b.txt', edits: [{ old_text: 'A', new_text: 'Z' }] });
  expect(paths()).toEqual(['b.txt', 'old/c.txt']);
  await undoAll();
  expect(paths()).toEqual(['a.txt', 'b.txt', 'old/c.txt']);
  expect(await Promise.all(workspace.files.value.map(({ id }) => workspace.readText(id)))).toEqual([
    'A',
    'B',
    'C',
  ]);
});

test('Undo keeps a name that the user gave the file after the move', async () => {
  const { use, workspace, paths, undoAll } = await start();
  await use('move_file', { path: 'a.txt', new_path: 'z.txt' });
  workspace.rename(workspace.find('z.txt').id, 'mine.txt');
  expect(await undoAll()).toMatchObject([{ movedFrom: 'a.txt' }]);
  expect(paths()).toEqual(['b.txt', 'mine.txt', 'old/c.txt']);
});

test('a branch has the names of its own point, and the model is not told of its own move', async () => {
  const { app, server, session, use, paths } = await start();
  const moved = await use('move_file', { path: 'a.txt', new_path: 'z.txt' });
  await use('delete_file', { path: 'z.txt' });
  const pathsAt = async (id) =>
    paths((await openSession(app, await branch(app, session, id))).workspace.files);
  expect(await pathsAt(moved.parent)).toEqual(['a.txt', 'b.txt', 'old/c.txt']);
  expect(await pathsAt(moved.id)).toEqual(['b.txt', 'old/c.txt', 'z.txt']);
  expect(JSON.stringify(server.requests)).not.toContain('was renamed');
});

test('a file moves into the project, and back by Undo', async () => {
  const { app, session, use, workspace, paths, undoAll } = await start();
  app.settings.projects.put({ id: 'p', name: 'Project' });
  session.conversation.meta.update({ project: 'p' });
  await expect.poll(() => workspace.volumes.length).toBe(2);
  await use('move_file', { path: 'a.txt', new_path: 'project/' });
  const { id } = workspace.find('project/a.txt');
  expect([await workspace.readText(id), workspace.volumeOf(id).id, workspace.find('a.txt')]).toEqual([
    'A',
    'p',
    undefined,
  ]);
  await undoAll();
  expect(paths()).toEqual(['a.txt', 'b.txt', 'old/c.txt']);
});

test('a script that the user typed must ask for the network once the agent has moved it', async () => {
  const { use, workspace } = await startWithFiles({ 'draft.py': '' }).then((chat) => ({
    ...chat,
    ...chat.session,
  }));
  const { id } = workspace.find('draft.py');
  expect(untrustedTextIds(workspace, id)).toEqual([]);
  await use('move_file', { path: 'draft.py', new_path: 'random.py' });
  expect(untrustedTextIds(workspace, id)).toHaveLength(1);
});

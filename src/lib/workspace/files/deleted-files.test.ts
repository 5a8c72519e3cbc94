import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { deletedFiles, eraseDeleted } from './deleted-files';

async function start() {
  const app = await openApp();
  const { workspace } = await openSession(app);
  workspace.mountProject((await app.sessions.openVolume('project')).value);
  const write = async (path: string, text = path) =>
    (await workspace.write(path, text, { author: 'agent' })).change;
  const listed = () =>
    deletedFiles(workspace)
      .map(({ path }) => path)
      .sort();
  return { app, workspace, write, listed };
}

test('it lists what was deleted or undone, in the project too, and what format 1 marked', async () => {
  const { workspace, write, listed } = await start();
  await write('stays');
  workspace.delete((await write('project/shared')).id);
  await workspace.undo([await write('undone')]);
  const { id } = await write('earlier');
  const { records } = workspace.volume.table;
  records.put({ ...records.get(id)!, deleted: true });
  expect(listed()).toEqual(['earlier', 'project/shared', 'undone']);
});

test.each([
  ['a.md', 'a.md', 'a-2.md'],
  ['out', 'out/inside', 'out-2'],
  ['out/inside', 'out', 'out-2/inside'],
  ['project/a.md', 'project/a.md', 'project/a-2.md'],
  ['project/a.md', 'a.md', 'project/a.md'],
])('%s, with %s made since, comes back as %s with its revisions', async (path, taken, restored) => {
  const { workspace, write, listed } = await start();
  await write(path, 'one');
  const { id } = workspace.delete((await write(path, 'two')).id);
  const other = await write(taken);
  workspace.undelete(id);
  expect([workspace.get(id)?.path, workspace.get(other.id)?.path]).toEqual([restored, taken]);
  expect([await workspace.readText(id), workspace.revisions(id).length, listed()]).toEqual(['two', 2, []]);
});

test('emptying frees the room of the listed files, and spares what was restored or deleted meanwhile', async () => {
  const { app, workspace, write, listed } = await start();
  const [own, shared, restored, later] = [
    await write('own'),
    await write('project/shared'),
    await write('restored'),
    await write('later'),
  ];
  for (const { id } of [own, shared, restored]) workspace.delete(id);
  await app.store.saved();
  const asked = deletedFiles(workspace);
  workspace.undelete(restored.id);
  workspace.delete(later.id);
  await eraseDeleted(workspace, asked);
  expect(listed()).toEqual(['later']);
  expect(await workspace.readText(restored.id)).toBe('restored');
  for (const { hash } of [own, shared]) expect(await app.store.blobs.row(hash!)).toBeUndefined();
});

import { expect, test } from 'vitest';
import { until } from '$lib/base/signal';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { deleteProject, moveToProject } from './projects';

async function inProject() {
  const app = await openApp();
  app.settings.projects.put({ id: 'p', name: 'Project' });
  const [one, two] = await Promise.all([openSession(app), openSession(app)]);
  const { value: volume } = await app.sessions.openVolume('p');
  await volume.snapshot('seed', 'seed', 'user', { record: { id: 'seed', path: 'notes.md', createdAt: 1 } });
  for (const { conversation, workspace } of [one, two]) {
    conversation.begin();
    conversation.meta.update({ project: 'p' });
    await until(workspace.files, (files) => files.length === 1);
  }
  return { app, one, two };
}

test('a file moves to the project with its history and typing, and overwrites nothing', async () => {
  const { app, one, two } = await inProject();
  await one.newCanvas('notes.md', 'first');
  (await one.workspace.openCanvas(one.canvas!.id)).value.text.insert(5, ' typed');
  await moveToProject(app.sessions, one, one.canvas!.id);

  expect(one.workspace.files.value.map(({ path }) => path)).toEqual([
    'project/notes-2.md',
    'project/notes.md',
  ]);
  expect(await two.workspace.readText(one.canvas!.id)).toBe('first typed');
  expect(two.workspace.revisions(one.canvas!.id)).toHaveLength(2);
});

test('deleting a project with its conversations leaves no content behind', async () => {
  const { app, one } = await inProject();
  await one.newCanvas('own.md', 'own');
  await deleteProject(app.store, app.settings, 'p', 'delete');
  expect([await app.store.db.list.count(), await app.store.db.blobs.count()]).toEqual([0, 0]);
});

import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { deleteProject } from '../projects';

test('undoing the creation of a file deletes it, unless it has been typed in since', async () => {
  const { workspace } = await openSession(await openApp());
  const untouched = await workspace.write('a.txt', 'one\n', { author: 'agent' });
  const typedIn = await workspace.write('b.txt', 'one\n', { author: 'agent' });
  (await workspace.openCanvas(typedIn.change.id)).value.text.insert(0, 'mine\n');

  expect(await workspace.undo([untouched.change])).toEqual([]);
  expect(await workspace.undo([typedIn.change])).toEqual([typedIn.change]);
  expect(workspace.files.value.map(({ path }) => path)).toEqual(['b.txt']);
});

test('undo leaves a file that cannot be merged and has changed since', async () => {
  const { workspace } = await openSession(await openApp());
  const write = (byte: number) => workspace.write('a.bin', Uint8Array.of(0, byte), { author: 'script' });
  await write(1);
  const [second, third] = [await write(2), await write(3)];

  expect(await workspace.undo([second.change])).toEqual([second.change]);
  expect([...(await workspace.read(second.change.id))]).toEqual([0, 3]);
  expect(await workspace.undo([second.change, third.change])).toEqual([]);
  expect([...(await workspace.read(second.change.id))]).toEqual([0, 1]);
});

test.each(['keep', 'delete'] as const)(
  'an unstarted conversation leaves a project that is deleted (%s)',
  async (members) => {
    const app = await openApp();
    app.settings.projects.put({ id: 'p', name: 'Plans' });
    const unstarted = await openSession(app);
    unstarted.conversation.meta.update({ project: 'p' });

    await deleteProject(app.store, app.settings, 'p', members);

    expect(unstarted.conversation.meta.value.project).toBeUndefined();
    expect(unstarted.deleted.value).toBe(false);
  },
);

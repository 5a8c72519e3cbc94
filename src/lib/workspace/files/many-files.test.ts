import { expect, test } from 'vitest';
import { MAX_WORKSPACE_FILES } from '$lib/domain/files';
import { addManyFiles, numbered } from '../../../../tests/support/samples/many-files';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { uploadAll } from './upload-all';

test('many uploads of one name are all kept, and told to a listener together', async () => {
  const { workspace } = await openSession(await openApp());
  const heard: number[] = [];
  workspace.files.subscribe(({ length }) => heard.push(length));
  const files = numbered(40, () => 'a.txt').map((name) => new File(['\uFEFFa\r\n'], name));
  await expect(uploadAll(workspace, [new File([], '..'), ...files])).rejects.toThrow('outside the workspace');
  expect(heard).toEqual([0, 40]);
  expect(await workspace.readText(workspace.find('a-40.txt')!.id)).toBe('\uFEFFa\r\n');
});

test('during a bulk job, a reader sees each change at once', async () => {
  const { workspace } = await openSession(await openApp());
  await workspace.inBulk(async () => {
    expect(workspace.files.value).toEqual([]);
    await workspace.write('a.txt', 'a', { author: 'user' });
    expect(workspace.files.value).toHaveLength(1);
  });
});

test('an upload past the limit adds nothing', async () => {
  const { workspace } = await openSession(await openApp());
  await workspace.write('a.txt', 'a', { author: 'user' });
  const files = Array(MAX_WORKSPACE_FILES).fill(new File(['b'], 'b.txt'));
  await expect(uploadAll(workspace, files)).rejects.toThrow('up to 20,000 files, and this would make 20,001');
  expect(workspace.files.value).toHaveLength(1);
});

test('a large commit, and the hundred small ones after it, are all read back', async () => {
  const app = await openApp();
  const { id, workspace } = await openSession(app);
  await addManyFiles(
    workspace,
    numbered(600, (at) => `${at}.txt`),
  );
  await app.store.saved();
  const file = workspace.find('0.txt')!.id;
  for (let at = 1; at <= 105; at++) {
    workspace.rename(file, `name-${at}.txt`);
    await app.store.flush();
  }
  const copy = await openSession(await openApp(app.store.name), id);
  expect(copy.workspace.files.value).toEqual(workspace.files.value);
});

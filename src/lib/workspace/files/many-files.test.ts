import { expect, test } from 'vitest';
import { MAX_WORKSPACE_FILES } from '$lib/domain/files';
import { addManyFiles, numbered } from '../../../../tests/support/many-files';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { uploadAll } from './upload';

test('many uploads are seen at once by a reader, and told to a listener together', async () => {
  const { workspace } = await openSession(await openApp());
  const heard: number[] = [];
  workspace.files.subscribe(({ length }) => heard.push(length));
  const seen: number[] = [];
  const files = numbered(40, () => 'a.txt').map((name) => new File(['a'], name));
  await uploadAll(workspace, files, () => seen.push(workspace.files.value.length));
  expect(seen).toEqual(files.map((_, at) => at));
  expect(heard.at(-1)).toBe(40);
  expect(heard.length).toBeLessThan(20);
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

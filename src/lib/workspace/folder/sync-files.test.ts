import { expect, test } from 'vitest';
import { Redactor } from '$lib/domain/secrets/redaction';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { folderOf } from '../../../../tests/support/memory-folder';
import { isExcluded, scanFolder } from './scan';
import { syncFiles } from './sync-files';

async function linked(text: string) {
  const { workspace } = await openSession(await openApp());
  const disk = new Map<string, File>();
  const link = { folder: folderOf(disk), agreed: new Map(), declined: new Set() };
  const { id } = (await workspace.write('a.txt', text, { author: 'agent' })).change;
  await syncFiles(workspace, link);
  let clock = 0;
  return {
    workspace,
    id,
    sync: (unresolved?) => syncFiles(workspace, link, unresolved),
    editHere: (next) => workspace.write('a.txt', next, { author: 'user' }),
    editOnDisk: (next) => disk.set('a.txt', new File([next], 'a.txt', { lastModified: ++clock })),
    onDisk: (path = 'a.txt') => disk.get(path)?.text(),
  };
}

test('edits on both sides are merged, and then nothing more happens', async () => {
  const { workspace, id, sync, editHere, editOnDisk, onDisk } = await linked('1\r\n2\r\n3');
  await editHere('one\r\n2\r\n3');
  editOnDisk('1\r\n2\r\nthree');
  await sync();
  await sync();
  expect([await workspace.readText(id), await onDisk()]).toEqual(Array(2).fill('one\r\n2\r\nthree'));
  expect(workspace.revisions(id).map(({ author }) => author)).toEqual(['agent', 'user', 'folder']);
});

test('after a change in the workspace only that file is looked at, and an edit to it on disk is still merged', async () => {
  const { workspace, id, sync, editHere, editOnDisk, onDisk } = await linked('1\n2\n3');
  editOnDisk('1\n2\nthree');
  await sync([]);
  expect(await workspace.readText(id)).toBe('1\n2\n3');
  await editHere('one\n2\n3');
  await sync([]);
  expect([await workspace.readText(id), await onDisk()]).toEqual(Array(2).fill('one\n2\nthree'));
});

test('a folder of too many files is refused before any is read', async () => {
  const disk = new Map(
    Array.from({ length: 20_001 }, (_, at) => [`${at}.txt`, undefined as unknown as File]),
  );
  await expect(scanFolder(folderOf(disk), new Redactor([]))).rejects.toThrow('more than 20,000 files');
});

test('where both changed a line, each side keeps its own until the user has chosen', async () => {
  const { workspace, id, sync, editHere, editOnDisk, onDisk } = await linked('start\n');
  await editHere('here\n');
  editOnDisk('there\n');
  await sync();
  expect([await workspace.readText(id), await onDisk()]).toEqual(['here\n', 'there\n']);
  await workspace.write('a.txt', 'agent\n', { author: 'agent', base: workspace.revisions(id)[0].hash });
  await sync();
  expect(await onDisk()).toBe('there\n');
  workspace.volume.table.proposals.delete(workspace.proposals(id)[0].id);
  await sync();
  expect(await onDisk()).toBe('here\n');
});

test('a rename writes the new name and asks about the old one', async () => {
  const { workspace, id, sync, onDisk } = await linked('text');
  workspace.rename(id, 'docs/b.txt');
  expect(await sync()).toEqual([{ kind: 'deleted-here', path: 'a.txt' }]);
  expect([await onDisk(), await onDisk('docs/b.txt')]).toEqual(['text', 'text']);
});

test('a name that the disk refuses stops no other file', async () => {
  const { workspace, sync, editHere, onDisk } = await linked('old');
  await workspace.write('?.txt', '', { author: 'agent' });
  await editHere('new');
  expect(await sync()).toEqual([{ kind: 'failed', path: '?.txt', message: 'Name is not allowed.' }]);
  expect(await onDisk()).toBe('new');
});

test('the nearest .gitignore decides, as saved on any system', async () => {
  const contents = { '.gitignore': '\uFEFF*.log\r\n/out/\r\n', 'sub/.gitignore': '!keep.log' };
  const paths = [...Object.keys(contents), 'a.log', 'out/x', 'sub/out/x', 'sub/b.log', 'sub/keep.log'];
  const { files } = await scanFolder(
    folderOf(new Map(paths.map((path) => [path, new File([contents[path] ?? ''], path)]))),
    new Redactor([]),
  );
  expect(files.map(({ path }) => path)).toEqual(['sub/keep.log', 'sub/out/x']);
});

test('secrets and hidden files are private, and look-alikes are not', () => {
  const hidden = [
    '.git/hooks/pre-commit',
    'a/.env.local',
    'prod.env',
    'id_ed25519',
    'TLS.KEY',
    'secrets.yaml',
  ];
  expect(hidden.filter(isExcluded)).toEqual(hidden);
  expect(['keyboard.ts', 'secrets.py', 'environment.md'].filter(isExcluded)).toEqual([]);
});

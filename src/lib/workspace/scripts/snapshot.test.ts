import { expect, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { typeIn } from '../../../../tests/support/type-in';
import { noteAuthorship } from './authorship';
import { Snapshot } from './snapshot';

async function workspaceWith(files: Record<string, string>) {
  const { workspace } = await openSession(await openApp());
  for (const [path, text] of Object.entries(files)) await typeIn(workspace, path, text);
  const contents = async () =>
    Object.fromEntries(
      await Promise.all(
        workspace.files.value.map(async ({ id, path }) => [path, await workspace.readText(id)]),
      ),
    );
  return { workspace, contents };
}

function changesOf(files: Record<string, string | null>) {
  const entries = Object.entries(files).map(
    ([path, text]) => [path, text === null ? null : encodeText(text)] as const,
  );
  return { changed: new Map(entries), refused: [] };
}

test("a script's changes are merged with what the user did during the run", async () => {
  const { workspace, contents } = await workspaceWith({
    merged: 'a\nb\nc\n',
    clash: 'a\n',
    kept: 'a',
    moved: 'a',
    out: 'a',
  });
  const snapshot = await Snapshot.take(workspace);
  await workspace.write('merged', 'user\nb\nc\n', { author: 'user' });
  await workspace.write('clash', 'user\n', { author: 'user' });
  await workspace.write('kept', 'user', { author: 'user' });
  workspace.rename(workspace.find('moved')!.id, 'renamed');

  const { notes } = await snapshot.save(
    changesOf({
      merged: 'a\nb\nscript\n',
      clash: 'script\n',
      kept: null,
      moved: 'script',
      'out/new': 'script',
      out: null,
    }),
  );
  expect(await contents()).toEqual({
    merged: 'user\nb\nscript\n',
    clash: 'user\n',
    kept: 'user',
    renamed: 'script',
    'out/new': 'script',
  });
  expect(notes).toEqual([
    expect.stringContaining('kept was edited'),
    expect.stringContaining('same lines of clash'),
  ]);
  expect(workspace.find('merged')?.revision.author).toBe('script');
});

test('a path outside the workspace is refused, and the other files are saved', async () => {
  const { workspace, contents } = await workspaceWith({});
  const { notes } = await (
    await Snapshot.take(workspace)
  ).save(changesOf({ '../up': 'x', '/root': 'x', fine: 'x' }));
  expect(await contents()).toEqual({ fine: 'x' });
  expect(notes).toEqual([
    expect.stringContaining('outside the workspace'),
    expect.stringContaining('outside the workspace'),
  ]);
});

test("an agent's code counts in a script that imports it, until and after the user edits it", async () => {
  const { workspace } = await workspaceWith({
    'main.py': 'import first',
    'first.py': 'import second',
  });
  const foreign = async (path: string) =>
    noteAuthorship(await Snapshot.take(workspace), workspace.find(path)!)();
  expect(await foreign('main.py')).toBe('');

  await workspace.write('second.py', 'one', { author: 'agent' });
  const granted = await foreign('main.py');
  expect(granted).not.toBe('');

  await typeIn(workspace, 'second.py', 'two');
  expect(await foreign('main.py')).toBe(granted);
  await workspace.write('second.py', 'three', { author: 'agent' });
  expect(await foreign('main.py')).not.toBe(granted);
});

test.each([
  ['main.py', 'import tempfile', 'random.py', { language: 'markdown' }, true],
  ['main.py', 'exec(open("steps.txt").read())', 'steps.txt', {}, true],
  ['main.sh', 'for f in jobs/*; do bash "$f"; done', 'jobs/one.sh', {}, true],
  ['main.sh', '. settings.conf', 'settings.conf', {}, true],
  ['main.py', 'print(open("data.csv").read())', 'data.csv', {}, false],
  ['main.py', 'import json', 'app.js', {}, false],
  ['main.py', 'node = load("data.csv")', 'data.csv', {}, false],
  ['main.sh', '#!/usr/bin/env bash\ncurl "$1"', 'app.ts', {}, false],
  ['main.sh', 'for f in *.js; do node "$f"; done', 'app.js', {}, true],
  ['main.sh', 'source steps.txt', 'app.js', {}, true],
  ['main.js', 'require(process.argv[2])', 'app.ts', {}, true],
])("%s holding %s, beside an agent's %s", async (path, code, other, options, asks) => {
  const { workspace } = await workspaceWith({ [path]: code });
  await workspace.write(other, 'x = 1', { author: 'agent', ...options });
  expect((await noteAuthorship(await Snapshot.take(workspace), workspace.find(path)!)()) !== '').toBe(asks);
});

test('a file that the user made during the run is not silently replaced', async () => {
  const { workspace, contents } = await workspaceWith({});
  const snapshot = await Snapshot.take(workspace);
  await workspace.write('notes', 'user\n', { author: 'user' });
  await workspace.write('raw', 'user\n', { author: 'user' });
  const { notes } = await snapshot.save(changesOf({ notes: 'script\n', raw: '\0' }));
  expect((await contents()).notes).toBe('user\n');
  expect(notes).toEqual([expect.stringContaining('same lines'), expect.stringContaining('cannot be merged')]);
});

test('a script runs as the text that was typed, however late its first accent comes', async () => {
  const code = `${'# comment\n'.repeat(30_000)}print("é")`;
  const { workspace } = await workspaceWith({ 'a.py': code });
  expect((await (await Snapshot.take(workspace)).text('a.py')).slice(-10)).toBe('print("é")');
});

test("no commit holds a part of a script's files", async () => {
  const paths = Array.from({ length: 40 }, (_, n) => `file-${n}`);
  const all = (text: string) => Object.fromEntries(paths.map((path) => [path, `${text} ${path}`]));
  const { workspace } = await workspaceWith({ ...all('old'), gone: 'x' });
  const { store } = workspace.volume;
  const snapshot = await Snapshot.take(workspace);
  await store.saved();

  const commits: string[][] = [];
  store.onCommit((ids) => ids.length > 0 && commits.push(ids));
  await snapshot.save(changesOf({ ...all('new'), gone: null }));
  await store.saved();
  expect(commits).toHaveLength(1);
});

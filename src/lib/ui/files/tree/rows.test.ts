import { expect, test, vi } from 'vitest';
import { giveCheckout } from '../../../../../tests/support/checkout';
import { openApp, openSession } from '../../../../../tests/support/memory-app';
import { restoreBaseFile } from '../missing-files';
import { marksOf } from './marks';
import { rowAfterKey, rowsOf } from './rows';

vi.mock('../../kit/toast');

const entriesOf = (...paths: string[]) =>
  paths.sort().map((path) => ({ path, base: { path, mode: '', size: 0 } }));
const outline = (rows) =>
  rows.map(({ level, name, position, siblings }) => `${level} ${name} ${position}/${siblings}`);

test('folders come first, and a closed one hides its files', () => {
  const entries = entriesOf('a.txt', 'a/b/c.txt', 'a/z.txt', 'a-b/d.txt', 'vendor/');
  expect(outline(rowsOf(entries, (folder) => folder === 'a/'))).toEqual([
    '1 a-b 1/4',
    '1 a 2/4',
    '2 b 1/2',
    '2 z.txt 2/2',
    '1 a.txt 3/4',
    '1 vendor/ 4/4',
  ]);
});

test('a folder that was left out becomes an ordinary one once it has a file', () => {
  expect(outline(rowsOf(entriesOf('vendor/', 'vendor/a.js'), () => true))).toEqual([
    '1 vendor 1/1',
    '2 a.js 1/1',
  ]);
});

test.each([
  ['ArrowLeft', 2, 0],
  ['ArrowRight', 0, 1],
  ['ArrowUp', 0, 0],
  ['End', 0, 3],
  ['B', 3, 1],
  ['Enter', 1, undefined],
  [' ', 1, undefined],
])('%j leads from row %d to %s', (key, from, to) => {
  expect(
    rowAfterKey(
      rowsOf(entriesOf('a/b', 'a/c', 'd'), () => true),
      from,
      key,
    ),
  ).toBe(to);
});

test('changes are marked up to their folders, ignored files are not, and a renamed file can be brought back', async () => {
  const { workspace } = await openSession(await openApp());
  const files = {
    '.gitignore': 'out/',
    'src/a.py': 'a',
    'src/b.py': 'b',
    'logo.png': { absence: 'binary' as const },
  };
  const tree = await giveCheckout({ workspace }, files);
  await workspace.write('src/a.py', 'changed', { author: 'user' });
  await workspace.write('out/log.txt', 'log', { author: 'script' });
  workspace.rename(workspace.find('src/b.py')!.id, 'c.py');

  const { byPath, missing } = await marksOf(tree);
  expect(Object.fromEntries(byPath)).toEqual({
    'c.py': 'added',
    'out/': 'ignored',
    'out/log.txt': 'ignored',
    'src/': 'holds changes',
    'src/a.py': 'changed',
    'src/b.py': 'deleted',
  });
  expect(missing.map(({ path }) => path)).toEqual(['logo.png', 'src/b.py']);
  await restoreBaseFile(workspace, 'src/b.py', missing[1].base);
  expect((await marksOf(tree)).byPath.has('src/b.py')).toBe(false);
});

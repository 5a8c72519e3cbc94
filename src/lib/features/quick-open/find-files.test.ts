import { expect, test } from 'vitest';
import { findFiles, piecesOf } from './find-files';

const FILES = [
  'docs/read-me-later.md',
  'README.md',
  'src/app/main.py',
  'src/lib/main.py',
  'tests/test_main.py',
  'Übersicht.txt',
].map((path) => ({ path, favoured: path === 'src/lib/main.py' }));

test.each([
  ['readme', 'README.md', undefined],
  ['main.py', 'src/lib/main.py', undefined],
  ['app main', 'src/app/main.py', undefined],
  ['.\\src\\app\\main.py:12:4:', 'src/app/main.py', 12],
  ['tmain:7', 'tests/test_main.py', 7],
  ['readme:', 'README.md', undefined],
  ['ubers', 'Übersicht.txt', undefined],
  ['zzz', undefined, undefined],
])('%s finds %s', (query, path, line) => {
  const result = findFiles(FILES, query);
  expect([result.found[0]?.file.path, result.line]).toEqual([path, line]);
});

test('the matched letters are told apart, in the name and in the folder', () => {
  const { name, folder } = piecesOf(findFiles(FILES, 'app/ma').found[0]);
  expect([...folder, ...name].map(({ text, matches }) => (matches ? `[${text}]` : text)).join('')).toBe(
    'src/[app][ma]in.py',
  );
});

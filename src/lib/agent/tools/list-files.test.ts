import { expect, test } from 'vitest';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { addManyFiles, numbered } from '../../../../tests/support/samples/many-files';

const DATA = numbered(650, (at) => `data/${at}.csv`);

async function start(modelInfo = {}) {
  const { session, use } = await startWithFiles(
    { 'README.md': 'Hi', 'src/a.py': 'a', 'src/b.py': 'needle' },
    modelInfo,
  );
  await addManyFiles(session.workspace, DATA);
  return async (input: object, tool = 'list_files') => (await use(tool, input)).output.split('\n');
}

test('a large tree is summed up, a glob picks from it, and a search reaches its end', async () => {
  const use = await start();
  expect(await use({})).toEqual([
    'README.md (2 bytes)',
    'data/ (650 files)',
    'src/a.py (1 bytes)',
    'src/b.py (6 bytes)',
    '[653 files. List a folder or a glob, or all with page 1 to 3.]',
  ]);
  expect(await use({ path: '**/64?.cs*' })).toHaveLength(10);
  expect(await use({ query: 'needle' }, 'search_files')).toEqual(['src/b.py:1: needle']);
});

test('the pages of a large folder have every file once', async () => {
  const use = await start();
  const pages = [
    await use({ path: 'data' }),
    await use({ path: 'data', page: '2' }),
    await use({ path: 'data', page: 3 }),
  ];
  expect(pages[0].at(-1)).toContain('Ask for page 2');
  expect(pages.flatMap((lines) => lines.slice(0, -1))).toEqual(
    DATA.toSorted().map((path) => `${path} (4 bytes)`),
  );
  expect(await use({ path: 'data', page: 4 })).toEqual(['There is no page 4. The last is page 3.']);
});

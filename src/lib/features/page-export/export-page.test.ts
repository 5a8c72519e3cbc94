import { expect, onTestFinished, test, vi } from 'vitest';
import { exactText } from '$lib/base/text';
import { PAGE_LIMITS } from '$lib/sandbox/preview/build/limits';
import { allow, stampOf } from '$lib/workspace/preview/access';
import { startChat } from '../../../../tests/support/memory-app';
import type { Archive } from './archive';
import { exportPage } from './export-page';
import { watchPreview } from './seen-files';

// The build needs a worker, so export.spec.ts tests with the real one.
vi.mock('$lib/sandbox/preview/build/build-page', () => ({
  buildPage: async (path: string, markup: string) => ({
    path,
    markup,
    files: [],
    addresses: [],
    problems: [],
  }),
}));
vi.mock('$lib/sandbox/frame/assets', () => ({ loadAsset: async () => new Uint8Array() }));

const KEY = 'sk-7Hq2Lm9Xw4Rt6Yb1Zc8V';

/** A workspace in which the agent has written these files. The first is exported. */
async function written(files: Record<string, string>) {
  const { workspace } = (await startChat({ key: KEY })).session;
  const write = (path: string, text: string) => workspace.write(path, text, { author: 'agent' });
  for (const [path, text] of Object.entries(files)) await write(path, text);
  const source = { workspace, id: workspace.find(Object.keys(files)[0])!.id };
  async function run(choices: Record<string, boolean> = {}) {
    const file = await exportPage({ source }, new Map(Object.entries(choices)));
    const html = (await file.content?.text()) ?? '';
    const { files = [], pieces = [] } = JSON.parse(/json">(.*)<\/script>/.exec(html)?.[1] ?? '{}') as Archive;
    const served = files.map(([path, piece]) => [
      path,
      exactText(Buffer.from(pieces[piece].split(',')[1], 'base64')),
    ]);
    const listed = file.files.filter(({ included }) => included).map(({ path }) => path);
    return { ...file, html, listed, served: Object.fromEntries(served) };
  }
  return { source, workspace, write, run };
}

test.each([
  ['fetch("data/a.json?v=2")', ['data/a.json']],
  ['fetch("../top.txt"); fetch(`/site/it\'s (1).png`)', ["it's (1).png", '../top.txt']],
  ['fetch(`data/${name}.json`)', ['data/a.json']],
  ['fetch("data/" + name)', ['data/a.json', 'data/b.csv']],
  ['fetch("list.json")', ['list.json', 'data/b.csv']],
  ['style.background = "url(data/b.csv)"', ['data/b.csv']],
  ['fetch(`${name}.json`); "./" + name; "../" + name; path.split("/") // not list.json', []],
])('%s embeds %j', async (script, paths) => {
  const { run } = await written({
    'site/page.html': `<script>${script}</script>`,
    'site/list.json': '["data/b.csv"]',
    'site/data/a.json': '{}',
    'site/data/b.csv': 'b',
    "site/it's (1).png": 'picture',
    'site/index.html': 'home',
    'top.txt': 'top',
  });
  const expected = paths.map((path) => `site/${path}`.replace('site/../', '')).sort();
  const { served, listed } = await run();
  expect(Object.keys(served).sort()).toEqual(expected);
  expect(listed.slice(1).sort()).toEqual(expected);
});

test('a page that is left out takes its files with it, and any other file can be added', async () => {
  const { run } = await written({
    'index.html': '<a href=more.html>More</a>',
    'more.html': '<a href="index.html">Back</a><a href="report.txt">Report</a>',
    'report.txt': 'Report',
    'extra.txt': 'Extra',
  });
  expect((await run()).listed).toEqual(['index.html', 'more.html', 'report.txt']);
  const { listed, served, html } = await run({ 'more.html': false, 'extra.txt': true });
  expect(listed).toEqual(['index.html', 'extra.txt']);
  expect(served).toEqual({ 'extra.txt': 'Extra' });
  expect(html).not.toContain('Back');
});

test('what the preview loaded is embedded until the page changes', async () => {
  const { run, source, write } = await written({ 'index.html': 'One', 'seen.txt': 'Seen' });
  watchPreview(source, { files: new Map([['seen.txt', 'hash']]) })();
  expect((await run()).served).toEqual({ 'seen.txt': 'Seen' });
  await write('index.html', 'Two');
  expect((await run()).served).toEqual({});
});

test('a stored key is blanked out of every file and name', async () => {
  const { run } = await written({
    [`${KEY}.html`]: `<script>fetch("settings.json", "${KEY}")</script>`,
    'settings.json': `"${KEY}"`,
    [`${KEY}.txt`]: 'Notes',
  });
  const { name, html, served, files } = await run({ [`${KEY}.txt`]: true });
  expect(JSON.stringify([name, html, served])).not.toContain(KEY);
  expect(served['settings.json']).toContain('key removed');
  expect(files.filter(({ redacted }) => redacted)).toHaveLength(2);
});

test('the policy narrows to the exact addresses once someone else changes an embedded file', async () => {
  const { run, workspace, source, write } = await written({
    'index.html': '<a href="more.html">More</a>',
    'more.html': 'More',
  });
  const policy = async (choices = {}) => /Policy" content="(.*?)"/.exec((await run(choices)).html)![1];
  expect(await policy()).not.toContain('http');
  await allow(
    workspace,
    source.id,
    stampOf(workspace, source.id, ''),
    new Map([['a.test', ['https://a.test/a.js', 'https://a.test/', `https://a.test/${KEY}`]]]),
  );
  expect(await policy()).toMatch(/connect-src [^;]*https:\/\/a\.test /);

  await write('more.html', 'Changed');
  expect(new Set((await policy()).match(/\w+:\/\/[^ ;]*/g))).toEqual(new Set(['https://a.test/a.js']));
  expect(await policy()).toContain('connect-src blob: data:;');
  expect(await policy({ 'more.html': false })).toMatch(/connect-src [^;]*https:\/\/a\.test /);
});

test('too much is refused, with the files listed so that one can be left out', async () => {
  const limit = vi.spyOn(PAGE_LIMITS, 'totalBytes', 'get').mockReturnValue(100);
  onTestFinished(() => limit.mockRestore());
  const { run } = await written({ 'index.html': '<a href="big.txt">Big</a>', 'big.txt': 'x'.repeat(101) });
  expect(await run()).toMatchObject({ content: undefined, listed: ['index.html', 'big.txt'] });
  expect((await run({ 'big.txt': false })).errors).toEqual([]);
});

test.each([
  ['todo/index.html', 'todo'],
  ['apps/todo/src/index.tsx', 'todo'],
  ['todo/about.html', 'about'],
  ['index.html', 'index'],
])('%s is exported as %s', async (path, expected) => {
  const { name, html } = await (await written({ [path]: 'Hello' })).run();
  expect(name).toBe(`${expected}.html`);
  expect(html).toContain(`<title>${expected}</title>`);
});

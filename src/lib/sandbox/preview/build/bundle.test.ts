import { readFile } from 'node:fs/promises';
import { describe, expect, test, vi } from 'vitest';
import { decodeText } from '$lib/base/encoding';
import { encodeText } from '$lib/base/text';
import type { PageScripts } from '../messages';
import { bundle } from './bundle';
import type { BuildHost, BundleOptions } from './host';
import { PAGE_LIMITS } from './limits';

vi.stubGlobal('self', globalThis);

/** Builds the first of the files. */
async function build(files: Record<string, string | Uint8Array>, options: Partial<BundleOptions> = {}) {
  const host: BuildHost = {
    async readFirst(paths) {
      const path = paths.find((each) => Object.hasOwn(files, each));
      if (!path) return undefined;
      return {
        path,
        bytes: typeof files[path] === 'string' ? encodeText(files[path]) : new Uint8Array(files[path]),
      };
    },
    decode: decodeText,
    librarySummary: async () => 'There are react and lodash.',
    loadAddress: async () => undefined,
    loadCompiler: async () => WebAssembly.compile(await readFile('node_modules/esbuild-wasm/esbuild.wasm')),
  };
  const [path, text] = Object.entries(files)[0] as [string, string];
  const built = await bundle(path, text, { guardLoops: false, markSources: false, ...options }, host);
  const { modules = {}, aliases } = JSON.parse(
    />(.*?)<\/script>/.exec(built.scripts)?.[1] ?? '{}',
  ) as PageScripts;
  return {
    ...built,
    aliases,
    html: built.markup.join(''),
    codeOf: (name: string) => modules[`workspace:${name}`]?.code,
    faults: built.problems.map(({ text, location }) => `${location?.path}:${location?.line} ${text}`),
  };
}

const pageOf = (code: string) => `<script type="module">${code}</script>`;

describe('imports', () => {
  test.each([
    ['./a', 'app/a.tsx'],
    ['./a', 'app/a/index.ts'],
    ['./a.js', 'app/a.ts'],
    ['./a%20b.js', 'app/a b.js'],
    ['../a', 'a.jsx'],
    ['/src/a', 'app/src/a.ts'],
    ['/a.js', 'app/public/a.js'],
    ['@/lib/a', 'app/src/lib/a.ts'],
    ['@/lib/a', 'lib/a.js'],
    ['@/components/ui/card', 'app/components/ui/card.jsx'],
  ])('%s finds %s', async (specifier, path) => {
    const page = await build({ 'app/index.html': pageOf(`import "${specifier}"`), [path]: '' });
    expect(page).toMatchObject({ files: [path], libraries: [], faults: [] });
  });

  test('text that looks like an import stays as it is, and needs no compiler', async () => {
    const code = `// import './a.js'\nconst text = "from './b.js'" + \`import("./c.js")\` + /import '.\\/d.js'/;`;
    const page = await build({ 'index.html': '<script type=module src=main.js></script>', 'main.js': code });
    expect(page.codeOf('main.js')).toContain(code);
    expect(page.faults).toEqual([]);
  });

  test('a package that is not built in is refused at its line, and an address is named', async () => {
    const page = await build({
      'App.tsx': `type A = 1;\nimport 'https://esm.sh/lodash';\nimport 'https://esm.sh/ms';\nimport 'left-pad';\nexport default () => <p />`,
    });
    expect(page.faults).toEqual([
      expect.stringMatching(
        /^App.tsx:4 "left-pad" .* There are react and lodash\. .* https:\/\/esm.sh\/left-pad/,
      ),
    ]);
    expect(page.addresses).toEqual(['https://esm.sh/ms']);
    expect(page.libraries).toContain('lodash');
  });

  test('the page’s import map leads to files, libraries and the web', async () => {
    const imports = { _: 'https://esm.sh/lodash', 'own/': './lib/', 'far/': 'https://far.test/v1/' };
    const page = await build({
      'index.html': `<script type="importmap">${JSON.stringify({ imports })}</script>${pageOf('import "own/a.js"; import "far/b.js"')}`,
      'lib/a.js': '',
    });
    expect(page).toMatchObject({ files: ['lib/a.js'], addresses: ['https://far.test/v1/b.js'], faults: [] });
    expect(page.aliases).toEqual({ _: 'lodash', 'far/': 'https://far.test/v1/' });
    expect(page.html).not.toContain('importmap');
  });
});

test.each([
  [{ 'App.tsx': 'interface A {}\n\nexport default () => <p></b>' }, /^App.tsx:3 Unexpected closing "b" tag/],
  [{ 'index.html': `<p>\n<script\ntype=module>\nlet a = ;</script>` }, /^index.html:4 Unexpected token$/],
  [{ 'index.html': `\n<script type=text/babel>\n<p></script>` }, /^index.html:3 /],
  [
    { 'index.html': pageOf('import "./a.json"'), 'a.json': '{\n"a": 1,\n"b" 2}' },
    /^a.json:3 .*colon expected/,
  ],
  [
    { 'index.html': '<link rel=stylesheet href=a.css>', 'a.css': '\np { background: url(b.png) }' },
    /^a.css:2 a.css names b.png/,
  ],
  [
    { 'index.html': '\n\n<img src=a.png>' },
    /^index.html:3 index.html names a.png, which is not in the workspace/,
  ],
  [{ 'two.jsx': 'function One() {}\nfunction Two() {}' }, /^two.jsx:1 This file has no default export/],
])('a fault is reported once, at its line: %j', async (files, fault) => {
  expect((await build(files)).faults).toEqual([expect.stringMatching(fault)]);
});

test('a style sheet keeps its comments and strings, and may import in a circle', async () => {
  const inert = `/* url(no.png) */ p::before { content: "url(no.png)" } a { fill: url(#a); mask: url("data:image/svg+xml,<a b='c'/>") }`;
  const page = await build({
    'index.html': `<style>@import "a.css"; ${inert} b { background: URL( 'a b.png' ) }</style>`,
    'a.css': '@import url(b.css) print;',
    'b.css': '@import "a.css";',
    'a b.png': 'PNG',
  });
  expect(page.html).toContain(`${inert} b { background: url("data:image/png;base64,UE5H") }`);
  expect(page).toMatchObject({ files: ['a b.png', 'a.css', 'b.css'], faults: [], needsTailwind: false });
});

test('text from a file cannot end the element that holds it', async () => {
  const page = await build({
    'index.html': `<link rel=stylesheet href=a.css>${pageOf('import "./a.txt"')}`,
    'a.css': '@tailwind base; /* </style><b> */',
    'a.txt': '<!-- <script> </script>',
  });
  expect(page.html.match(/<\/style/g)).toHaveLength(1);
  expect(page.scripts.match(/<\/script|<!--/g)).toEqual(['</script']);
  expect(page.codeOf('a.txt')).toContain('<!-- <script> </script>');
});

test('files are read in their own encoding, without a byte order mark', async () => {
  const page = await build({
    'index.html': `\uFEFF${pageOf('import "./a.csv"; import "./b.js"; import "./c.json"')}`,
    'a.csv': Buffer.from('René;Orléans\nFrançois;Besançon\nHélène;Nîmes', 'latin1'),
    'b.js': Buffer.from('\uFEFFconst word = "Größe"', 'utf16le'),
    'c.json': '\uFEFF{}',
  });
  expect(page.codeOf('a.csv')).toContain('François;Besançon');
  expect(page.codeOf('b.js')).toContain('"Größe"');
  expect(page.html).not.toContain('\uFEFF');
  expect(page.faults).toEqual([]);
});

test('a handler keeps its text unless it can loop, and elements are marked only on request', async () => {
  const files = {
    'index.html': `<p>\n<a onclick="show('a')"></a><b onclick="while (true);"></b>`,
  };
  const { html } = await build(files, { guardLoops: true, markSources: true });
  expect(html).toContain(`<a onclick="show('a')" data-easel-source="index.html:2">`);
  expect(html).not.toContain('while (true);');
  expect((await build(files)).html).toContain(files['index.html']);
});

test('a page past a limit is refused', async () => {
  const huge = new Uint8Array(PAGE_LIMITS.sourceBytes + 1);
  await expect(build({ 'index.html': pageOf('import "./a.js"'), 'a.js': huge })).rejects.toThrow(
    'a.js is too large',
  );
  const film = new Uint8Array(PAGE_LIMITS.totalBytes + 1);
  await expect(build({ 'index.html': '<video src=a.mp4>', 'a.mp4': film })).rejects.toThrow('up to 64 MB');
  const names = Array.from({ length: PAGE_LIMITS.files + 1 }, (_, index) => `${index}.png`);
  const html = names.map((name) => `<img src=${name}>`).join('');
  await expect(
    build({ 'index.html': html, ...Object.fromEntries(names.map((name) => [name, ''])) }),
  ).rejects.toThrow('too many files');
});

test('a component is known by its text, whatever its file is called', async () => {
  expect((await build({ 'untitled.py': 'export default () => <p />' })).libraries).toContain('react');
  expect((await build({ 'a.html': '<pre>\nexport default 1</pre>' })).libraries).toEqual([]);
});

test('extensions may be in capitals, and lines may end as on Windows', async () => {
  const page = await build({
    'APP.TSX': `import './A.CSS';\r\nimport './B.JSON';\r\nimport './C.TS';\r\nexport default () => <p />`,
    'A.CSS': 'p {\r\n  background: url(no.png);\r\n}',
    'B.JSON': '{\r\n"a": 1\r\n"b": 2}',
    'C.TS': `type A = 1;\r\n\r\nimport './none';`,
  });
  expect(page.faults.map((fault) => fault.split(' ')[0])).toEqual(['A.CSS:2', 'B.JSON:3', 'C.TS:3']);
});

test('lines are counted when they end in a carriage return alone', async () => {
  const page = await build({
    'App.tsx': `import './a.css';\rimport './b.json';\rimport './c.js';\rimport './gone';\rexport default () => <p />`,
    'a.css': 'p {\r  background: url(no.png);\r}',
    'b.json': '{\r"a": 1\r"b": 2}',
    'c.js': `let a;\r\rimport './none';`,
  });
  const places = page.faults.map((fault) => fault.split(' ')[0]).sort();
  expect(places).toEqual(['App.tsx:4', 'a.css:2', 'b.json:3', 'c.js:3']);
});

test('an inline script can be given an address, and still runs in its place', async () => {
  const files = { 'index.html': '<script defer>start()</script>' };
  expect(await build(files)).toMatchObject({ hasInlineCode: true });
  const { html, hasInlineCode } = await build(files, { externalScripts: true });
  expect(html).toMatch(/<script crossorigin="" src="data:[^"]+"><\/script>/);
  expect(hasInlineCode).toBe(false);
});

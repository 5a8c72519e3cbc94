import type { Page } from '@playwright/test';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { pageIn } from '../../../../tests/support/browser/previews';
import { callTools, test } from '../../../../tests/support/browser/scripts';
import { allowOnly, expect } from '../../../../tests/support/fixtures';
import { PIXEL } from '../../../../tests/support/samples/documents';

const errorsIn = (page: Page) => page.getByRole('log', { name: 'Console' }).locator('[data-level=error]');
const spareIn = (page: Page) =>
  page.getByRole('region', { name: 'Preview' }).locator('iframe[title=Sandbox]');
const spareIsReady = (page: Page) =>
  spareIn(page).contentFrame().frameLocator('iframe').locator('link').first().waitFor({ state: 'attached' });

/** Uploads the files, and returns a function that runs one of them. */
async function upload(page: Page, contents: Record<string, string | Uint8Array>) {
  const files = filesDrawer(page);
  await page.goto('./');
  await files.open();
  await files.upload(contents);
  return async (path: string) => {
    await files.view(path);
    // Where no frame is sealed, an uploaded page is held until it is allowed.
    const isSealed = page.context().browser()?.browserType().name() === 'chromium';
    if (isSealed || /x$/.test(path)) await files.canvas.getByRole('button', { name: 'Run page' }).click();
    if (!isSealed) await files.canvas.getByRole('button', { name: 'Allow network' }).click();
  };
}

test('a component imports TypeScript, styles, data and pictures', async ({ page }) => {
  const run = await upload(page, {
    'App.tsx': `'use client';
      import { Card } from '@/components/ui/card';
      import { even } from './even.js';
      import data, { title } from './data.json' with { type: 'json' };
      import rows from './rows.csv';
      import dot from './dot.png';
      import styles from './look.module.css';
      import './theme.css';
      const { late } = await import('./late');
      export default function App(): JSX.Element {
        const [count, setCount] = React.useState<number>(data.start);
        return <Card>
          <h1 className={styles.title}>{title} {rows.trim()} {late}</h1>
          <button className="padded" onClick={() => setCount(count + 1)}>{even(count) ? 'Even' : 'Odd'}</button>
          <img src={dot} alt="Imported" /><img src={new URL('./dot.png', import.meta.url).href} alt="Linked" />
          <p className="mt-4">{process.env.NODE_ENV} {import.meta.env.MODE} {"import './none.js'"}</p>
        </Card>;
      }`,
    'even.ts': `import { odd } from './odd'; export const even = (n: number): boolean => n === 0 || odd(n - 1);`,
    'odd.ts': `import { even } from '@/even'; export const odd = (n: number) => n !== 0 && even(n - 1);`,
    'late.js': 'export const late = <b>late</b>;',
    'data.json': '{ "title": "Größe", "start": 2 }',
    'rows.csv': 'a,b\n',
    'dot.png': PIXEL,
    'look.module.css': '.title { color: rgb(1, 2, 3); background: url(dot.png) }',
    'theme.css': '@import "tailwindcss"; .padded { @apply p-2 }',
  });
  await run('App.tsx');
  const app = pageIn(page);
  await expect(app.getByRole('heading')).toHaveText('Größe a,b late');
  await expect(app.getByRole('heading')).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(app.getByRole('heading')).toHaveCSS('background-image', /data:image\/png/);
  await expect(app.getByRole('heading')).toHaveAttribute('data-easel-source', 'App.tsx:13');
  await expect(app.getByRole('paragraph')).toHaveText("production production import './none.js'");
  await expect(app.getByRole('paragraph')).toHaveCSS('margin-top', '16px');
  await expect(app.getByRole('button')).toHaveCSS('padding', '8px');
  for (const name of ['Imported', 'Linked'])
    await expect(app.getByAltText(name)).toHaveJSProperty('naturalWidth', 1);
  await app.getByRole('button', { name: 'Even' }).click();
  await expect(app.getByRole('button')).toHaveText('Odd');
  await expect(errorsIn(page)).toHaveCount(0);
});

test('an app starts in each of the ways that models write one', async ({ page }) => {
  const mount = `import { createRoot } from 'react-dom/client';
    createRoot(document.getElementById('app')!).render(<h1>Mounted</h1>);`;
  const run = await upload(page, {
    'main.tsx': mount,
    'vite.html': '<div id="app"></div><script type="module" src="/main.tsx"></script>',
    'named.jsx': 'const Title = () => <h1>Named</h1>;\nexport function Board() { return <Title /> }',
    'babel.html': `<script src="https://unpkg.com/react@18/umd/react.development.js"></script>
      <script src="https://unpkg.com/react-dom@18/umd/react-dom.development.js"></script>
      <script src="https://unpkg.com/@babel/standalone/babel.min.js"></script>
      <script type="text/babel">const { useState } = React; const Title = () => <h1>{useState('Babel')[0]}</h1>;</script>
      <script type="text/babel">const { useState } = React; ReactDOM.createRoot(root).render(<Title />);</script>
      <div id="root"></div>`,
    'mapped.html': `<script type="importmap">{ "imports": { "_": "https://esm.sh/lodash@4" } }</script><h1></h1>
      <script type="module">import _ from '_'; document.querySelector('h1').append(_.capitalize('mapped'))</script>`,
  });
  const headings = {
    'main.tsx': 'Mounted',
    'named.jsx': 'Named',
    'vite.html': 'Mounted',
    'babel.html': 'Babel',
    'mapped.html': 'Mapped',
  };
  for (const [path, heading] of Object.entries(headings)) {
    await run(path);
    await expect(pageIn(page).getByRole('heading'), path).toHaveText(heading);
    await expect(page.getByRole('button', { name: 'Allow network' }), path).toBeHidden();
  }
});

test('an error while a page runs is reported once, at the line of its source', async ({
  page,
  pageErrors,
}) => {
  const run = await upload(page, {
    'faults.tsx': `import { times } from 'lodash';
      // Comments and types leave no line behind.

      interface Unused {
        lines: 'that vanish';
      }
      export default function App() {
        return <div>
          <button onClick={() => { throw new Error('Handler') }}>Handler</button>
          <button onClick={async () => { await 0; throw new Error('Promise') }}>Promise</button>
          <button onClick={() => times(1, JSON.parse.bind(JSON, '{'))}>Library</button>
        </div>;
      }`,
    'faults.html': `<!doctype html>
      <img
        src="dot.png">
      <script>
        for (const each of [1]) throw new Error('Inline');
      </script>
      <script src="classic.js"></script>
      <script>let a = ;</script>
      <script type="module">

        throw new Error('Module');
      </script>
      <button onclick="missing()">Handler</button>`,
    'classic.js': '\nthrow "Classic";',
    'dot.png': PIXEL,
  });
  await run('faults.tsx');
  for (const name of ['Handler', 'Promise', 'Library'])
    await pageIn(page).getByRole('button', { name }).click();
  await expect(errorsIn(page)).toHaveText([
    /Handler\s*\(faults.tsx, line 9\)\s*$/,
    /Promise\s*\(faults.tsx, line 10\)\s*$/,
    /JSON.*faults.tsx, line 11\)\s*$/,
  ]);

  await run('faults.html');
  await expect(errorsIn(page)).toHaveCount(4);
  await pageIn(page).getByRole('button').click();
  await expect(errorsIn(page)).toHaveText([
    /Inline\s*\(faults.html, line 5\)\s*$/,
    /Classic\s*\(classic.js, line 2\)\s*$/,
    /SyntaxError.*faults.html, line 8\)\s*$/,
    /Module\s*\(faults.html, line 11\)\s*$/,
    /missing.*faults.html, line 13\)\s*$/,
  ]);
  await page.close();
  pageErrors.length = 0;
});

test('an app that cannot be shown says why in its place', async ({ page, pageErrors }) => {
  const faults: Record<string, [code: string, error: RegExp]> = {
    'render.jsx': [
      'export default function App({ rows }) {\n  return <ul>\n    {rows.map(String)}\n  </ul>;\n}',
      /TypeError.*render.jsx, line 3/,
    ],
    'effect.jsx': [
      'export default function App() {\n  React.useEffect(() => {\n    nothing();\n  });\n  return <p>Hello</p>;\n}',
      /nothing.*effect.jsx, line 3/,
    ],
    'child.jsx': [
      '\nexport default function App() {\n  return <p>{{ a: 1 }}</p>;\n}',
      /child.jsx, line [23]/,
    ],
    'icon.jsx': [
      "\nimport { Sun, Moonbeam } from 'lucide-react';\nexport default () => <Moonbeam />;",
      /Moonbeam.*icon.jsx, line 2/,
    ],
    'package.jsx': [
      "\nimport pad from 'left-pad';\nexport default () => pad('');",
      /"left-pad" is not a built-in library.*package.jsx, line 2/,
    ],
    'require.jsx': [
      "\nconst _ = require('lodash');\nexport default () => 1;",
      /require.*require.jsx, line 2/,
    ],
    'glob.jsx': ["\nimport.meta.glob('./*');\nexport default () => 1;", /glob is not.*glob.jsx, line 2/],
    'computed.jsx': [
      "const name = 'syntax';\nawait import(`./${name}.ts`);\nexport default () => 1;",
      /import\(\) cannot load a computed path \(.\/syntax.ts\).*computed.jsx, line 2/,
    ],
    'importer.jsx': [
      "import { a } from './syntax';\nexport default () => a;",
      /Unexpected.*syntax.ts, line 2/,
    ],
  };
  const sources = Object.entries(faults).map(([path, [code]]) => [path, code]);
  const run = await upload(page, { ...Object.fromEntries(sources), 'syntax.ts': '\nexport const a = ;' });
  for (const [path, [, error]] of Object.entries(faults)) {
    await run(path);
    await expect(pageIn(page).getByRole('alert')).toContainText(error);
    await expect(errorsIn(page)).toHaveText([error]);
    await expect(errorsIn(page)).not.toContainText(/data:|blob:|workspace:/);
  }
  await page.close();
  pageErrors.length = 0;
});

test(
  'an edited app starts afresh in the frame that was made ready, with what it stored as it went',
  { tag: '@sealed' },
  async ({ easel, model, page, pageErrors }) => {
    const app = (body: string) => `window.starts = (window.starts ?? 0) + 1;
      addEventListener('pagehide', () => localStorage.setItem('note', 'kept'));
      localStorage.setItem('opened', 'yes');
      export default () => <h1 className="p-4">${body} {starts} {localStorage.getItem('note')}</h1>;`;
    const write = (body: string) => ({
      name: 'write_file',
      arguments: { path: 'App.jsx', content: app(body) },
    });
    const spare = spareIn(page);
    await callTools(easel, model, {
      name: 'open_canvas',
      arguments: { filename: 'App.jsx', language: 'jsx', content: app('First') },
    });
    await easel.button('Preview').click();
    const heading = pageIn(page).getByRole('heading');
    await expect(heading).toHaveText('First 1');

    await spareIsReady(page);
    await spare.evaluate((frame) => (frame.id = 'spare'));
    await callTools(easel, model, write('Second'));
    await expect(heading).toHaveText('Second 1 kept');
    await expect(heading).toHaveCSS('padding', '16px');
    await expect(page.locator('#spare')).toHaveAttribute('title', 'Preview of App.jsx');
    await expect(page.locator('iframe[inert]')).toHaveCount(0);

    await spareIsReady(page);
    await callTools(easel, model, write('{third}'));
    await expect(errorsIn(page)).toHaveText([/third.*App.jsx, line 4/]);
    await page.close();
    allowOnly(pageErrors, 'third');
  },
);

test(
  'a page has its size from its first script on, in a new frame and in the one that was made ready',
  { tag: '@sealed' },
  async ({ easel, model, page, pageErrors }) => {
    const write = (path: string, content: string) => ({ name: 'write_file', arguments: { path, content } });
    const main = (title: string) => `import 'lodash';
      document.querySelector('h1')!.append('${title} ', firstSize);
      document.querySelector('h1')!.onclick = () => missing();`;
    const content = '<script src="size.js"></script><h1></h1><script type="module" src="main.ts"></script>';
    await callTools(
      easel,
      model,
      write('size.js', 'var firstSize = `${innerWidth} by ${innerHeight}`'),
      write('main.ts', main('First')),
      { name: 'open_canvas', arguments: { filename: 'game.html', language: 'html', content } },
    );
    await easel.button('Preview').click();
    const heading = pageIn(page).getByRole('heading');
    const size = () =>
      page
        .locator('iframe[title^="Preview of"]')
        .evaluate((frame) => `${frame.clientWidth} by ${frame.clientHeight}`);
    await expect(heading).toContainText('First');
    await expect(heading).toHaveText(`First ${await size()}`);

    await spareIsReady(page);
    await spareIn(page).evaluate((frame) => (frame.id = 'spare'));
    await page.setViewportSize({ width: 1500, height: 900 });
    await callTools(easel, model, write('main.ts', main('Second')));
    await expect(heading).toHaveText(`Second ${await size()}`);
    await expect(page.locator('#spare')).toHaveAttribute('title', 'Preview of game.html');
    await heading.click();
    await expect(errorsIn(page)).toHaveText([/missing.*main.ts, line 3/]);
    await page.close();
    allowOnly(pageErrors, 'missing');
  },
);

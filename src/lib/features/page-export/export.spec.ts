/** Exported files, opened from disk. */
import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { pageIn } from '../../../../tests/support/browser/previews';
import { test } from '../../../../tests/support/browser/scripts';
import { PIXEL } from '../../../../tests/support/samples/documents';

const dialogOf = (page: Page) => page.getByRole('dialog', { name: 'Export as one HTML file' });
const embeddedIn = (page: Page) =>
  dialogOf(page).getByRole('list', { name: 'Embedded files' }).locator('label');
const isFirefox = (page: Page) => page.context().browser()!.browserType().name() === 'firefox';

async function open(page: Page, contents: Record<string, string | Uint8Array>) {
  const files = filesDrawer(page);
  await page.goto('./');
  await files.open();
  await files.upload(contents);
  await files.view(Object.keys(contents)[0]);
  return files;
}

const startExport = (page: Page) =>
  filesDrawer(page).canvas.getByRole('button', { name: 'Export', exact: true }).click();

/** Saves the file that the dialog offers. Firefox's driver reports no download, so the test takes it from the link. */
async function save(page: Page) {
  const saving = page.evaluate(
    () =>
      new Promise<{ name: string; html: string }>((resolve) => {
        const { createObjectURL } = URL;
        let saved: Blob;
        URL.createObjectURL = (blob: Blob) => createObjectURL((saved = blob));
        HTMLAnchorElement.prototype.click = async function () {
          resolve({ name: this.download, html: await saved.text() });
        };
      }),
  );
  await dialogOf(page).getByRole('button', { name: 'Export' }).click();
  const { name, html } = await saving;
  const path = test.info().outputPath(name);
  await writeFile(path, html);
  return { name, html, url: pathToFileURL(path).href };
}

/** The fixture fails a test at any request that a policy blocks, and these tests provoke them. */
const expectOnlyBlocked = (pageErrors: string[]) =>
  expect(
    pageErrors.splice(0).filter((error) => !/ blocked |Failed to (fetch|construct)|NetworkError/.test(error)),
  ).toEqual([]);

test('a component works from disk, and keeps data of its own', async ({ page, site }) => {
  const files = await open(page, {
    'Counter.tsx': `import { useState } from 'react';
      import { Plus } from 'lucide-react';
      import { label } from './label';
      import dot from './dot.png';
      export default function App() {
        const [count, setCount] = useState(Number(localStorage.count ?? 0));
        const add = (): void => { localStorage.count = count + 1; setCount(count + 1) };
        return <><h1 className="p-4">{label} {count}</h1><img src={dot} alt="Dot" />
          <button onClick={add}><Plus /> Add</button></>;
      }`,
    'label.ts': 'export const label: string = "</script><!-- Zählung";',
    'dot.png': PIXEL,
    'other.html':
      '<h1></h1><script>document.querySelector("h1").append(localStorage.length); localStorage.clear()</script>',
  });
  await startExport(page);
  await expect(embeddedIn(page)).toHaveText(['Counter.tsx', 'dot.png', 'label.ts']);
  await expect(dialogOf(page).getByRole('checkbox', { name: 'label.ts' })).toBeDisabled();
  await expect(dialogOf(page)).toContainText('No host is allowed.');
  const counter = await save(page);
  expect(counter.name).toBe('Counter.html');
  expect(counter.html).not.toMatch(/__easelFuel|data-easel-source/);
  for (const holder of ['Meta Platforms', 'Lucide', 'Tailwind Labs'])
    expect(counter.html.match(/Copyright.{0,200}/g)?.join()).toContain(holder);
  await files.view('other.html');
  await startExport(page);
  const other = await save(page);
  await site.stop();

  const heading = page.getByRole('heading');
  await page.goto(counter.url);
  await expect(page).toHaveTitle('Counter');
  await expect(heading).toHaveCSS('padding-top', '16px');
  await expect(page.getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await page.getByRole('button', { name: 'Add' }).click();
  await page.goto(other.url);
  await expect(heading).toHaveText('0');
  await page.goto(counter.url);
  await expect(heading).toHaveText('</script><!-- Zählung 1');
});

test('a site has the files and pages that it reaches, but for those left out', async ({ page }) => {
  const library = '<script src="https://cdn.jsdelivr.net/npm/lodash@4/lodash.min.js"></script>';
  const files = await open(page, {
    'index.html': `<title>Home</title>${library}<img src="missing.png"><ul></ul><img alt="Dot">
      <a href="about <!-- & us.html?from=home#team">About</a><button onclick="location.href = 'last.html'">Last</button>
      <script>
        const show = (text) => document.querySelector('ul').append(Object.assign(document.createElement('li'), { textContent: text }));
        const get = async (href) => { const answer = await fetch(href); show(answer.ok ? await answer.text() : answer.status) };
        document.querySelector('[alt]').src = \`dot-\${1}.png\`;
        localStorage.private ??= 'stored'.toUpperCase();
        get('data.json').then(() => get(atob('c2Vlbi50eHQ='))).then(() => get('private.txt')).then(() => {
          const request = Object.assign(new XMLHttpRequest(), { onload: () => show(_.size(request.response)), responseType: 'json' });
          request.open('GET', 'data.json');
          request.send();
        });
      </script>`,
    'about <!-- & us.html': `${library}<h1 id="team"></h1><a href="./">Home</a>
      <script>document.querySelector('h1').append(_.upperFirst(new URLSearchParams(location.search).get('from')))</script>`,
    'last.html': '<h1>Last</h1>',
    'data.json': '[1, 2]',
    'dot-1.png': PIXEL,
    'seen.txt': 'Seen',
    'private.txt': 'Private',
    'unrelated.txt': 'Unrelated',
  });
  await files.canvas.getByRole('button', { name: isFirefox(page) ? 'Allow network' : 'Run page' }).click();
  await expect(pageIn(page).getByRole('listitem')).toHaveText(['[1, 2]', 'Seen', 'Private', '2']);
  await files.canvas.getByRole('button', { name: 'Source' }).click();
  await startExport(page);
  await expect(embeddedIn(page)).toHaveText([
    'index.html',
    'about <!-- & us.html',
    'data.json',
    'dot-1.png',
    'last.html',
    'private.txt',
    'seen.txt',
  ]);
  await expect(dialogOf(page)).toContainText('index.html names missing.png, which is not in the workspace.');
  await dialogOf(page).getByRole('checkbox', { name: 'private.txt' }).uncheck();
  await dialogOf(page).getByText('1 other file').click();
  const unrelated = dialogOf(page).getByRole('checkbox', { name: 'unrelated.txt' });
  await unrelated.press('Space');
  await expect(embeddedIn(page).last()).toHaveText('unrelated.txt');
  await expect(unrelated).toBeFocused();
  await unrelated.press('Space');
  const { html, url } = await save(page);
  for (const absent of ['STORED', btoa('Private'), btoa('Unrelated')]) expect(html).not.toContain(absent);
  expect(html.match(/data:text\/javascript;[^"]{20000}/g)).toHaveLength(1);

  await page.goto(url);
  await expect(page).toHaveTitle('Home');
  await expect(page.getByRole('listitem')).toHaveText(['[1, 2]', 'Seen', '404', '2']);
  await expect(page.getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await page.getByRole('link').click();
  await expect(page.locator('h1:target')).toHaveText('Home');
  await expect(page).toHaveTitle('about <!-- & us');
  await page.getByRole('link').click();
  await page.getByRole('button').click();
  await expect(page.getByRole('heading')).toHaveText('Last');
});

test('a router sees the addresses that it does in the preview', async ({ page }) => {
  await open(page, {
    'index.html': `<h1></h1><button onclick="history.pushState(null, '', '/users/7?tab=posts'); show()">User</button>
      <button onclick="location.assign('/shop/cart.html?item=2')">Cart</button><script>
        const show = () => (document.querySelector('h1').textContent = location.pathname + location.search);
        (onpopstate = show)();
      </script><a href="shop/cart.html"></a>`,
    'shop/cart.html': '<script>document.write("<h1>" + location.pathname + location.search)</script>',
  });
  await startExport(page);
  await page.goto((await save(page)).url);
  const heading = page.getByRole('heading');
  await expect(heading).toHaveText('/index.html');
  await page.getByText('User', { exact: true }).click();
  await expect(heading).toHaveText('/users/7?tab=posts');
  await page.evaluate(() => history.back());
  await expect(heading).toHaveText('/index.html');
  await page.evaluate(() => history.forward());
  await expect(heading).toHaveText('/users/7?tab=posts');
  await page.getByText('Cart', { exact: true }).click();
  await expect(heading).toHaveText('/shop/cart.html?item=2');
});

test('a file reaches only the host that was allowed', async ({
  page,
  listener,
  otherListener,
  pageErrors,
}) => {
  listener.files.set('/allowed', 'Allowed');
  const closed = otherListener.url;
  const files = await open(page, {
    'reach.html': `<h1></h1><form action="${closed}/form"><button>Send</button></form><script>
      fetch('${listener.url}/allowed').then((answer) => answer.text(), () => 'Blocked').then((text) => document.querySelector('h1').append(text));
      const add = (name, properties) => document.body.appendChild(Object.assign(document.createElement(name), properties));
      for (const attempt of [
        () => fetch('${closed}/fetch').catch(() => {}),
        () => import('${closed}/module' + '.js').catch(() => {}),
        () => navigator.sendBeacon('${closed}/beacon'),
        () => new WebSocket('${closed.replace('http', 'ws')}/socket'),
        () => add('img', { src: '${closed}/picture' }),
        () => add('link', { rel: 'preconnect', href: '${closed}' }),
        () => document.forms[0].submit(),
        () => open('${closed}/window'),
        () => add('a', { href: '${closed}/link', target: '_blank' }).click(),
        () => (location.href = '${closed}/away'),
      ]) if (location.protocol === 'file:') document.forms[0].addEventListener('click', () => { try { attempt() } catch {} });
    </script>`,
  });
  await startExport(page);
  const before = await save(page);
  expect(before.html).toMatch(
    /^<!doctype html>\s<meta charset="utf-8">\s<meta http-equiv="Content-Security-Policy"/,
  );

  await files.canvas.getByRole('button', { name: isFirefox(page) ? 'Allow network' : 'Run page' }).click();
  await expect(files.canvas).toContainText(listener.host);
  await files.canvas.getByRole('button', { name: 'Allow network' }).click();
  await expect(pageIn(page).getByRole('heading')).toHaveText('Allowed');
  listener.heard.length = 0;
  const conversation = page.url();
  await page.goto(before.url);
  await expect(page.getByRole('heading')).toHaveText('Blocked');
  expect(listener.heard).toEqual([]);

  await page.goto(conversation);
  await files.open();
  await files.view('reach.html');
  await startExport(page);
  await expect(dialogOf(page).getByRole('list', { name: 'Allowed hosts' })).toHaveText(listener.host);
  await page.goto((await save(page)).url);
  await expect(page.getByRole('heading')).toHaveText('Allowed');
  const questions: string[] = [];
  page.on('dialog', (question) => void (questions.push(question.message()), question.dismiss()));
  await page.getByRole('button').click({ noWaitAfter: true });
  await expect
    .poll(() => questions.map((text) => text.split('/').at(-1)))
    .toEqual(['window', 'link', 'away']);
  await page.reload();
  await expect(page.getByRole('heading')).toHaveText('Allowed');
  expect(otherListener.connections).toBe(0);
  expectOnlyBlocked(pageErrors);
});

test('a page that does not compile is refused with its error', async ({ page }) => {
  await open(page, { 'index.html': '<h1>Broken</h1>\n<script type="module">import "./gone.js"</script>' });
  await startExport(page);
  await expect(dialogOf(page).getByRole('alert')).toContainText(/index\.html:2.*gone\.js/);
  await expect(dialogOf(page).getByRole('button', { name: 'Export' })).toBeDisabled();
});

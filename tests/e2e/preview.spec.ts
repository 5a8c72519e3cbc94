import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Page } from '@playwright/test';
import { PIXEL } from '../support/documents';
import { filesDrawer } from '../support/files';
import { expect, test as base } from '../support/easel';
import { allowOnly } from '../support/fixtures';

const test = base.extend<{ remote: { host: string; requests: string[] } }>({
  remote: async ({}, use) => {
    const requests: string[] = [];
    const server = createServer((request, response) => {
      requests.push(request.url!);
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end('document.body.append("Remote ran")');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use({ host: `127.0.0.1:${server.address().port}`, requests });
    server.close().closeAllConnections();
  },
});

const pageIn = (page: Page) => page.frameLocator('iframe[title^="Preview of"]').frameLocator('iframe');

test('Markdown, SVG, Mermaid and CSV have previews', async ({ page }) => {
  const files = filesDrawer(page);
  await page.goto('./');
  await files.open();
  await files.upload({
    'notes.md': '# Notes\n\n![Dot](../dot.png) [Costs](../costs.csv)',
    'dot.png': PIXEL,
    'costs.csv': 'item;price\n<b>Tea</b>;1,5',
    'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="top.hit=1"/>',
    'flow.mmd': 'flowchart LR\n  Draft --> Review',
    'wrong.mmd': 'flowchart LR\n  A[',
  });
  await files.rename('notes.md', 'docs/notes.md');
  const preview = page.getByRole('region', { name: 'Preview' });

  await files.view('docs/notes.md');
  await expect(preview.getByRole('heading', { name: 'Notes' })).toBeVisible();
  await expect(preview.getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await preview.getByText('Costs').click();
  await expect(preview.getByRole('cell')).toHaveText(['<b>Tea</b>', '1,5']);
  await files.back();

  await files.view('logo.svg');
  await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 40);
  await files.back();

  await files.view('flow.mmd');
  const drawing = await preview.getByAltText(/^Diagram/).getAttribute('src');
  expect(await (await fetch(drawing!)).text()).toMatch(/<text.*Review/s);
  await files.back();

  await files.view('wrong.mmd');
  await expect(preview).toContainText('line 2');
});

test("a page runs with the workspace's files, and reaches the network only when allowed", async ({
  page,
  remote,
  pageErrors,
  browserName,
}) => {
  const files = filesDrawer(page);
  await page.goto('./');
  await files.open();
  await files.upload({
    'index.html': `<link rel="stylesheet" href="style.css"><h1>Waiting</h1><img src="dot.png" alt="Dot">
      <button onclick="location = 'http://${remote.host}/away'">Leave</button>
      <script src="http://${remote.host}/library.js"></script><script type="module" src="main.js"></script>`,
    'style.css': '@import "base.css";',
    'base.css': 'h1 { color: rgb(1, 2, 3) }',
    'main.js': `import { title } from './title.js';
      localStorage.setItem('title', await title());
      document.querySelector('h1').textContent = localStorage.getItem('title');
      throw new Error('Oops');`,
    'title.js': 'export const title = async () => (await (await fetch("data.json")).json()).title;',
    'data.json': '{"title": "Héllo"}',
    'dot.png': PIXEL,
  });
  await files.view('index.html');
  const heading = pageIn(page).getByRole('heading');
  await expect(heading).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(pageIn(page).getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await expect(heading).toHaveText('Waiting');

  await files.button('Run page').click();
  await expect(heading).toHaveText('Héllo');
  await expect(files.drawer).toContainText('Oops (main.js, line 4)');
  await expect(files.drawer).toContainText(`This page needs ${remote.host}`);
  await pageIn(page).getByRole('button', { name: 'Leave' }).click();
  // Chromium shows an error page for a navigation that it blocks, and Firefox stays where it is.
  if (browserName === 'chromium') await expect(heading).toBeHidden();
  expect(remote.requests).toEqual([]);

  await files.button('Allow network').click();
  await expect(pageIn(page).getByText('Remote ran')).toBeVisible();
  await expect(heading).toHaveText('Héllo');
  expect(remote.requests).toEqual(['/library.js']);
  await page.close();
  allowOnly(pageErrors, 'Oops');
});

test('in the canvas a page follows the files that it uses, and does not start after a reload', async ({
  easel,
  model,
  page,
}) => {
  const write = (path, content) => ({ toolCalls: [{ name: 'write_file', arguments: { path, content } }] });
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'index.html': '<h1>Still</h1><script src="app.js"></script>' });
  await files.choose('index.html', 'Open in canvas');
  await easel.button('Preview').click();
  await expect(easel.console).toContainText('app.js, which is not in the workspace');

  model.reply(write('app.js', 'document.querySelector("h1").textContent = "Running"'), 'Added');
  await easel.ask('Add the script');
  await expect(pageIn(page).getByRole('heading')).toHaveText('Running');
  await expect(easel.console).toBeHidden();

  await easel.saved();
  await page.reload();
  await expect(easel.editor).toContainText('Still');
  await expect(page.locator('iframe[title^="Preview of"]')).toHaveCount(0);
});

import type { Page } from '@playwright/test';
import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { callTools, runBash, test } from '../../../../tests/support/browser/scripts';
import { allowOnly } from '../../../../tests/support/fixtures';
import { PIXEL } from '../../../../tests/support/samples/documents';
import { lastText } from '../../../../tests/support/servers/model-server';

/** For a test in which someone else's page starts unasked. Firefox seals no frame, so it leaves these out. */
const SEALED = { tag: '@sealed' };

const write = (path, content) => ({ toolCalls: [{ name: 'write_file', arguments: { path, content } }] });
/** Takes the paths that a listener has been asked for since the last time. */
const pathsOf = ({ heard }: { heard: string[] }) =>
  heard
    .splice(0)
    .map((line) => line.split(' ')[0])
    .sort();
const openPage = (content) => ({
  name: 'open_canvas',
  arguments: { filename: 'page.html', language: 'html', content },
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
  await expect(files.canvas.getByRole('textbox').getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await files.canvas.getByRole('button', { name: 'Preview' }).click();
  await expect(preview.getByRole('heading', { name: 'Notes' })).toBeVisible();
  await expect(preview.getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await preview.getByText('Costs').click();
  await expect(preview.getByRole('gridcell')).toHaveText(['<b>Tea</b>', '1,5']);

  await files.view('logo.svg');
  await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 40);

  await files.view('flow.mmd');
  const drawing = await preview.getByAltText(/^Diagram/).getAttribute('src');
  expect(await (await fetch(drawing!)).text()).toMatch(/<text.*Review/s);

  await files.view('wrong.mmd');
  await expect(preview).toContainText('line 2');
});

test(
  'a page in an endless loop holds up no later preview, diagram or run',
  SEALED,
  async ({ easel, model, page }) => {
    const diagram = (node: string) => `\`\`\`mermaid\ngraph LR; A-->${node}\n\`\`\``;
    model.reply(diagram('B'));
    await easel.ask('Draw');
    await expect(page.getByAltText(/^Diagram/)).toBeVisible();

    const files = filesDrawer(page);
    await files.open();
    await files.upload({
      // The loop guard cannot see into a timer's text.
      'loop.html': '<script>top.postMessage("Looping", "*"); setTimeout("while (true) {}")</script>',
      'fine.html': '<h1>Fine</h1>',
    });
    const looping = page.evaluate(
      () =>
        new Promise((resolve) =>
          addEventListener('message', ({ data }) => data === 'Looping' && resolve(true)),
        ),
    );
    await files.view('loop.html');
    await files.canvas.getByRole('button', { name: 'Run page' }).click();
    await looping;
    await files.view('fine.html');
    await expect(pageIn(page).getByRole('heading')).toHaveText('Fine');
    await files.close();

    model.reply(diagram('C'));
    await easel.ask('Again');
    await expect(page.getByAltText(/^Diagram.*C/)).toBeVisible();
    expect(await callTools(easel, model, runBash('echo $((6 * 7))'))).toContain('42');
  },
);

test("a page runs with the workspace's files, and reaches the network only when allowed", async ({
  page,
  listener: remote,
  pageErrors,
  browserName,
}) => {
  const files = filesDrawer(page);
  remote.files.set('/library.js', 'document.body.append("Remote ran")');
  await page.goto('./');
  await files.open();
  await files.upload({
    'index.html': `<link rel="stylesheet" href="style.css"><h1>Waiting</h1><img src="dot.png" alt="Dot">
      <button onclick="window['location'] = 'http://${remote.host}/away'">Leave</button>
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
  // Where no frame is sealed, an uploaded page shows only once it is allowed.
  if (browserName === 'chromium') {
    await expect(heading).toHaveCSS('color', 'rgb(1, 2, 3)');
    await expect(heading).toHaveText('Waiting');
    await files.canvas.getByRole('button', { name: 'Run page' }).click();
    await expect(heading).toHaveText('Héllo');
    await pageIn(page).getByRole('button', { name: 'Leave' }).click();
    await expect(files.canvas).toContainText('tried to go to another address');
  }
  await expect(files.canvas).toContainText(`This page needs ${remote.host}`);
  expect(remote.connections).toBe(0);

  await files.canvas.getByRole('button', { name: 'Allow network' }).click();
  await expect(heading).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(pageIn(page).getByAltText('Dot')).toHaveJSProperty('naturalWidth', 1);
  await expect(files.canvas).toContainText('Oops (main.js, line 4)');
  await expect(pageIn(page).getByText('Remote ran')).toBeVisible();
  await expect(heading).toHaveText('Héllo');
  expect(pathsOf(remote)).toEqual(['/library.js']);
  await page.close();
  allowOnly(pageErrors, 'Oops');
});

test(
  'in the canvas a page follows the files that it uses, and does not start after a reload',
  SEALED,
  async ({ easel, model, page }) => {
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
  },
);

test(
  'Allow network opens the named host, and after the agent’s edit only the named addresses',
  SEALED,
  async ({ easel, model, page, listener, otherListener: other }) => {
    const { url, host } = listener;
    const shown = pageIn(page).locator('body');
    const question = page.getByRole('alert');
    listener.files.set('/library?v=1:(a)*', 'document.body.append("Library ")').set('/data', 'Data ');
    listener.redirects.set('/moved', `${other.url}/end`);
    other.files.set('/end', 'document.body.append("Redirected ")');
    const html = `<body><script src="${url}/library?v=1:(a)*"></script>
    <script>fetch('${url}/data').then((got) => got.text()).then((text) => document.body.append(text), () => {})</script>`;
    model.reply(
      {
        toolCalls: [openPage(html)],
      },
      'Made',
    );
    await easel.ask('Make a page');
    await easel.button('Preview').click();
    await expect(question).toContainText(new RegExp(`This page needs ${host}\\s.*2 addresses`, 's'));
    expect(listener.connections).toBe(0);
    await easel.button('Allow network').dblclick();
    await expect(shown).toContainText('Library Data');
    await expect(question).toBeHidden();

    await test.step('the user’s own edit keeps the host open, and another host asks', async () => {
      await easel.button('Preview').click();
      await easel.editor.press('ControlOrMeta+End');
      await page.keyboard.insertText(
        `<script src="${url}/moved"></script><script>new WebSocket('ws://new.test:${new URL(other.url).port}')</script>`,
      );
      await easel.button('Preview').click();
      await expect(question).toContainText('This page needs new.test');
      await expect(shown).toContainText('Library Data');
      expect(pathsOf(listener)).toContain('/moved');
      expect(other.connections).toBe(0);

      await easel.button('Allow network').click();
      await expect(question).toContainText(`${host} redirects to a host that is not allowed`);
      await expect.poll(() => pathsOf(other)).toEqual(['/']);
      await question.getByRole('textbox').fill('* data:');
      await easel.button('Allow network').click();
      await expect(question.last()).toContainText('Enter a host');
      await question.getByRole('textbox').fill(other.host);
      await easel.button('Allow network').click();
      await expect(shown).toContainText('Redirected');
    });

    await test.step('the agent’s edit leaves only the exact addresses, with nothing added', async () => {
      const edited = `${html}<script>
      const ended = (element, src) => new Promise((onerror) => Object.assign(element, { onerror, src }));
      const request = new XMLHttpRequest();
      request.open('GET', '${url}/data');
      request.setRequestHeader('accept', 'text/plain');
      request.send();
      const signed = new XMLHttpRequest();
      signed.open('GET', '${url}/data');
      signed.setRequestHeader('authorization', 'secret');
      signed.send();
      Promise.allSettled([
        new Promise((onloadend) => (signed.onloadend = onloadend)),
        fetch('${url}/data', { headers: { authorization: 'secret' } }),
        new Promise((onload) => (request.onload = onload)),
        ended(new Image(), '${url}/data?secret'),
        ended(new Image(), '${url}/library?v=1:(a)*secret'),
        ended(new Image(), '${url}/data/secret'),
        ended(new Image(), 'http://secret:secret@${host}/data'),
        fetch('${url}/data', { method: 'POST', body: 'secret' }),
      ]).then(() => document.body.append('Request: ' + request.responseText));
    </script>`;
      await easel.button('Preview').click();
      model.reply(
        { toolCalls: [{ name: 'read_file', arguments: { path: 'page.html' } }] },
        write('page.html', edited),
        'Edited',
      );
      await easel.ask('Edit it');
      pathsOf(listener);
      await easel.button('Preview').click();
      await expect(shown).toContainText(/Library.*Request: Data/s);
      await expect(question).toContainText('Easel asks again because an agent or someone else changed');
      await expect(question.getByText(`${url}/data?secret`)).toBeVisible();
      await expect.poll(() => listener.heard.length).toBeGreaterThanOrEqual(3);
      expect(pathsOf(listener)).toEqual(['/data', '/data', '/library?v=1:(a)*']);
    });

    await test.step('revoking in another tab closes the open preview', async () => {
      const settings = await page.context().newPage();
      await settings.goto('./#/settings/consents');
      const name = `page.html may load only the listed addresses from ${host}`;
      const row = settings.getByRole('listitem').filter({ hasText: name });
      await expect(row.getByText(`${url}/data`)).toBeVisible();
      await expect(row).not.toContainText('secret');
      await row.getByRole('button', { name: 'Revoke' }).click();
      await expect(question).toContainText(`${url}/library?v=1:(a)*secret`);
      await expect(shown).not.toContainText('Library');
      expect(pathsOf(listener)).toEqual([]);
    });
  },
);

test(
  'what an allowed page loaded by itself still loads after the agent’s edit',
  SEALED,
  async ({ easel, model, page, listener }) => {
    const { url } = listener;
    listener.files
      .set(
        '/style.css',
        '@import "more.css"; @font-face { font-family: F; src: url(font.woff2) } h1 { font-family: F; background: url(back.png) }',
      )
      .set('/more.css', 'h1 { color: red }')
      .set(
        '/library.js',
        `fetch('${url}/chunk?v=1').then((got) => got.text()).then((text) => document.body.append(text))`,
      )
      .set('/chunk?v=1', 'Chunk');
    const paths = [...listener.files.keys(), '/font.woff2', '/back.png'].sort();
    const heard = () => [...new Set(listener.heard.map((line) => line.split(' ')[0]))].sort();
    const html = `<link rel="stylesheet" href="${url}/style.css"><h1>First</h1><script src="${url}/library.js"></script>`;
    model.reply({ toolCalls: [openPage(html)] }, 'Made');
    await easel.ask('Make a page');
    await easel.button('Preview').click();
    await expect(page.getByRole('alert')).toContainText('This page needs');
    await expect(page.getByRole('alert')).not.toContainText('asks again');
    await easel.button('Allow network').click();
    await expect.poll(heard).toEqual(paths);
    const settings = await page.context().newPage();
    await settings.goto('./#/settings/consents');
    const listed = settings.getByLabel('Addresses').locator('li');
    await expect
      .poll(async () => (await listed.allTextContents()).sort())
      .toEqual(paths.map((path) => url + path));

    await easel.button('Preview').click();
    model.reply(write('page.html', html.replace('First', 'Second')), 'Edited');
    await easel.ask('Change the heading');
    await expect(settings.getByText('may load only the listed addresses')).toBeVisible();
    pathsOf(listener);
    await easel.button('Preview').click();
    await expect(pageIn(page).locator('body')).toContainText(/Second.*Chunk/s);
    await expect.poll(heard).toEqual(paths);
    await expect(page.getByRole('alert')).toBeHidden();
  },
);

test(
  'a page that brings down the sandbox ends a running script with the reason',
  SEALED,
  async ({ easel, model, page }) => {
    // Easel cannot see into this shadow tree, so its frame keeps WebRTC, and Chromium ends the process to stop it.
    const call =
      '<script>peer = new RTCPeerConnection(); peer.createDataChannel(1); peer.setLocalDescription()<\\/script>';
    const hidden = `<p><template shadowrootmode=closed><iframe srcdoc="${call}"></iframe></template>`;
    const html = `<button>Call</button><script>onclick = () => document.body.setHTMLUnsafe('${hidden}')</script>`;
    const told: string[] = [];
    const after = (reply) => (request) => (told.push(lastText(request)), reply);
    model.reply({ toolCalls: [openPage(html)] }, 'Made');
    await easel.ask('Make a page');
    await easel.button('Preview').click();
    model.reply(
      { toolCalls: [runBash('echo $((6 * 7))nd; sleep 100')] },
      after({ toolCalls: [runBash('echo again')] }),
      after('Done'),
    );
    await easel.send('Run it');
    await expect(page.getByText('42nd')).toBeVisible();
    // Playwright gives up a tab once one of its frames has crashed, so the rest is seen by the model.
    await pageIn(page)
      .getByRole('button')
      .click()
      .catch(() => {});
    await expect
      .poll(() => told)
      .toEqual([expect.stringContaining('The browser ended the sandbox'), expect.stringContaining('again')]);
  },
);

test.describe('on a static host', () => {
  test.use({ staticHost: true });

  test('an unsealed frame shows the user’s own page, and holds it when it loads someone else’s file', async ({
    easel,
    model,
    page,
    listener,
  }) => {
    const hint = `<link rel="preconnect" href="${listener.url}">`;
    const heading = pageIn(page).getByRole('heading');
    const held = page.getByText('This page has not started');
    await easel.send('/canvas html');
    await easel.editor.click();
    await page.keyboard.insertText(`<h1>Mine</h1><script>
      fetch('part.txt').then(async (got) => got.ok && (document.body.innerHTML = await got.text()));
    </script>`);
    await easel.button('Preview').click();
    await expect(heading).toHaveText('Mine');

    model.reply(write('part.txt', `<h1>Theirs</h1>${hint}`), 'Written');
    await easel.ask('Write the part');
    await expect(held).toBeVisible();
    await expect(page.locator('iframe[title^="Preview of"]')).toHaveCount(0);
    await easel.button('Allow network').click();
    await expect(heading).toHaveText('Theirs');

    model.reply(write('part.txt', '<h1>Changed</h1>'), 'Written');
    await easel.ask('Change the part');
    await expect(held).toBeVisible();
    await expect(page.getByText('Easel asks again')).toBeVisible();
    expect(listener.connections).toBe(0);
  });

  test.describe('with the service worker', () => {
    test.use({ withServiceWorker: true, basePath: '/easel/' });

    test(
      'frames are sealed, and an allowed host opens, even after a hard reload and offline',
      SEALED,
      async ({ page, site, listener }) => {
        const files = filesDrawer(page);
        listener.files.set('/library.js', 'document.body.append("Remote ran")');
        await page.goto('./');
        await files.open();
        await files.upload({
          'index.html': `<h1>Theirs</h1><script src="${listener.url}/library.js"></script>`,
        });
        await files.view('index.html');
        await expect(pageIn(page).getByRole('heading')).toHaveText('Theirs', { timeout: 60_000 });

        // This leaves the app without the service worker, which still serves its frames.
        const browser = await page.context().newCDPSession(page);
        await Promise.all([page.waitForEvent('load'), browser.send('Page.reload', { ignoreCache: true })]);
        await files.open();
        await files.view('index.html');
        await expect(pageIn(page).getByRole('heading')).toHaveText('Theirs');
        await site.stop();
        await files.canvas.getByRole('button', { name: 'Run page' }).click();
        await files.canvas.getByRole('button', { name: 'Allow network' }).click();
        await expect(pageIn(page).getByText('Remote ran')).toBeVisible();
      },
    );
  });
});

import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { openPage, pageIn, SEALED } from '../../../../tests/support/browser/previews';
import { test } from '../../../../tests/support/browser/scripts';
import { allowOnly } from '../../../../tests/support/fixtures';
import { PIXEL } from '../../../../tests/support/samples/documents';
import { call } from '../../../../tests/support/servers/model-server';

/** Takes the paths that a listener has been asked for since the last time. */
const pathsOf = ({ heard }: { heard: string[] }) =>
  heard
    .splice(0)
    .map((line) => line.split(' ')[0])
    .sort();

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
        call('write_file', { path: 'page.html', content: edited }),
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
    model.reply(
      call('write_file', { path: 'page.html', content: html.replace('First', 'Second') }),
      'Edited',
    );
    await easel.ask('Change the heading');
    await expect(settings.getByText('may load only the listed addresses')).toBeVisible();
    pathsOf(listener);
    await easel.button('Preview').click();
    await expect(pageIn(page).locator('body')).toContainText(/Second.*Chunk/s);
    await expect.poll(heard).toEqual(paths);
    await expect(page.getByRole('alert')).toBeHidden();
  },
);

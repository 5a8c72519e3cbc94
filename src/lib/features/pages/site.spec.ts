/** A page behaves like a small site whose server is the workspace. */
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { pageIn, SEALED } from '../../../../tests/support/browser/previews';
import { test } from '../../../../tests/support/browser/scripts';
import { PIXEL } from '../../../../tests/support/samples/documents';

const press = (page: Page, name: string) => pageIn(page).getByText(name, { exact: true }).click();

async function runFile(page: Page, path: string) {
  const files = filesDrawer(page);
  await files.open();
  await files.view(path);
  await files.canvas.getByRole('button', { name: 'Run page' }).click();
}

/** Uploads the files, and runs the first. A double underscore in a name stands for a slash. */
async function runSite(page: Page, contents: Record<string, string | Uint8Array>) {
  const files = filesDrawer(page);
  await files.open();
  await files.upload(contents);
  for (const name of Object.keys(contents).filter((each) => each.includes('__')))
    await files.rename(name, name.replace('__', '/'));
  await runFile(page, Object.keys(contents)[0]);
}

test('addresses that a script sets reach workspace files', SEALED, async ({ easel, page }) => {
  const script = `
    const ended = (target, ok = 'load') => new Promise((resolve) => {
      for (const type of [ok, 'error', 'abort']) target.addEventListener(type, () => resolve(type));
    });
    const add = (name, properties) => document.body.appendChild(Object.assign(document.createElement(name), properties));
    const request = (method, url, isAsync) => {
      const made = new XMLHttpRequest();
      made.open(method, url, isAsync);
      made.send();
      return made;
    };
    const answer = async (made) => [await ended(made), made.status, made.responseText].join();
    const background = async (element) => {
      while (!getComputedStyle(element).backgroundImage.includes('blob:')) await new Promise(requestAnimationFrame);
      return ended(Object.assign(new Image(), { src: getComputedStyle(element).backgroundImage.slice(5, -2) }));
    };
    const markup = (parent) => (parent.innerHTML = '<img src="dot.png">', ended(parent.firstChild));
    const cases = {
      src: async () => { const image = add('img', { src: 'dot.png?v=1' }); return [image.complete, await ended(image), image.getAttribute('src')].join() },
      decode: async () => { const image = new Image(); image.src = '/dot.png'; await image.decode(); return image.naturalWidth },
      srcset: () => ended(add('img', { srcset: 'dot.png 1x, dot.png 2x' })),
      attribute: () => { const image = add('img'); image.setAttribute('src', 'dot.png'); return ended(image) },
      replaced: () => ended(Object.assign(add('img', { src: 'gone.png' }), { src: 'dot.png' })),
      missing: () => ended(add('img', { src: 'gone.png' })),
      markup: () => markup(add('p')),
      detached: () => markup(document.createElement('p')),
      adjacent: () => { const p = add('p'); p.insertAdjacentHTML('beforeend', '<img src="dot.png">'); return ended(p.firstChild) },
      shadow: () => markup(add('p').attachShadow({ mode: 'open' })),
      audio: () => ended(new Audio('beep.wav'), 'loadedmetadata'),
      inline: () => { const p = add('p'); p.style.backgroundImage = 'url(dot.png)'; return background(p) },
      style: () => (add('style', { textContent: 'i { background: url("dot.png") }' }), background(add('i'))),
      sheet: async () => [await ended(add('link', { rel: 'stylesheet', href: 'css/more.css' })), await background(add('b'))].join(),
      script: async () => [await ended(add('script', { src: 'more.js' })), window.more].join(),
      worker: () => new Promise((resolve) => { const worker = new Worker('double.js'); worker.onmessage = ({ data }) => resolve(data); worker.postMessage(21) }),
      module: () => new Promise((resolve) => { const worker = new Worker('double.js', { type: 'module' }); worker.onmessage = ({ data }) => resolve(data); worker.postMessage(4) }),
      xhr: () => answer(request('GET', 'data.txt', true)),
      xhrMissing: () => answer(request('GET', 'gone.txt', true)),
      xhrAborted: () => { const made = request('GET', 'data.txt', true); const end = ended(made); made.abort(); return end },
      xhrSync: () => request('GET', 'data.txt', false),
      request: async () => (await fetch(new Request('data.txt'))).text(),
      url: async () => (await fetch(new URL('data.txt', location.href))).text(),
      post: async () => (await fetch('data.txt', { method: 'POST' })).status,
    };
    const results = {};
    for (const [name, run] of Object.entries(cases))
      Promise.resolve().then(run).catch((error) => error.message).then((result) => {
        results[name] = result;
        document.querySelector('output').textContent = JSON.stringify(results);
      });`;
  const wave = '524946462600000057415645666d74201000000001000100401f0000401f000001000800646174610200000080';
  await runSite(page, {
    'index.html': `<output>{}</output><script>${script}</script>`,
    'dot.png': PIXEL,
    'beep.wav': Buffer.from(
      wave.replace('26000000', '44030000').replace('0200000080', '20030000') + '80'.repeat(800),
      'hex',
    ),
    'data.txt': 'Héllo',
    'more.js': 'window.more = "ran"',
    'double.js': 'onmessage = ({ data }) => postMessage(2 * data)',
    'css__more.css': '@import "more.css"; b { background: url(../dot.png) }',
  });
  const loaded = [
    'srcset',
    'attribute',
    'replaced',
    'markup',
    'detached',
    'adjacent',
    'shadow',
    'inline',
    'style',
  ];
  await expect
    .poll(async () => JSON.parse(await pageIn(page).locator('output').innerText()))
    .toEqual({
      ...Object.fromEntries(loaded.map((name) => [name, 'load'])),
      src: 'false,load,dot.png?v=1',
      decode: 1,
      missing: 'error',
      audio: 'loadedmetadata',
      sheet: 'load,load',
      script: 'load,ran',
      worker: 42,
      module: 8,
      xhr: 'load,200,Héllo',
      xhrMissing: 'load,404,',
      xhrAborted: 'abort',
      xhrSync: expect.stringContaining('Make it asynchronous'),
      request: 'Héllo',
      url: 'Héllo',
      post: 405,
    });
  await expect(easel.console).toContainText('asked for gone.txt, which is not in the workspace');
});

test('links and scripts lead to running pages, and back', SEALED, async ({ easel, page }) => {
  const shown = pageIn(page).getByRole('heading', { level: 1 });
  const show = `<script>
    const show = () => (document.querySelector('h1').textContent =
      [location.pathname + location.search + location.hash, localStorage.cart, sessionStorage.loads].join(' '));
    sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
    onpopstate = show;
    show();
    const leave = () => (window.location = 'https://example.test/');
  </script>`;
  await runSite(page, {
    'index.html': `<h1></h1>${show}<a href="shop/?item=3#far" onclick="event.stopPropagation(); localStorage.cart = 'tea'">Shop</a>
      <a href="gone.html">Gone</a> <button onclick="leave()">Leave</button> <button onclick="location.reload()">Reload</button>
      <button onclick="location.href = 'shop'">Assign</button> <button onclick="history.pushState(1, '', '?tab=2'); show()">Push</button>
      <button onclick="history.back()">Pop</button> <button onclick="window.open('shop/index.html')">Open</button>
      <button onclick="window['location'] = 'https://example.test/'">Escape</button>`,
    'shop__index.html': `<h1></h1>${show}<p style="height: 3000px"></p><h2 id="far">Far</h2><a href="..">Home</a>`,
  });
  const tabHistory = await page.evaluate(() => history.length);
  await expect(shown).toHaveText('/index.html 1');
  await press(page, 'Shop');
  await expect(shown).toHaveText('/shop/index.html?item=3#far tea 2');
  await expect(pageIn(page).getByText('Far', { exact: true })).toBeInViewport();
  await easel.button('Back to index.html').click();
  await expect(shown).toHaveText('/index.html tea 3');

  await press(page, 'Push');
  await expect(shown).toHaveText('/index.html?tab=2 tea 3');
  await press(page, 'Pop');
  await expect(shown).toHaveText('/index.html tea 3');
  await press(page, 'Reload');
  await expect(shown).toHaveText('/index.html tea 4');
  await press(page, 'Assign');
  await expect(shown).toHaveText('/shop/index.html tea 5');
  await press(page, 'Home');
  await press(page, 'Open');
  await expect(shown).toHaveText('/shop/index.html tea 7');
  await press(page, 'Home');

  await press(page, 'Gone');
  await expect(easel.console).toContainText('links to gone.html, which is not in the workspace');
  await press(page, 'Leave');
  await expect(easel.console).toContainText('does not follow links to the web: https://example.test/');
  await expect(shown).toHaveText('/index.html tea 8');
  expect(await page.evaluate(() => history.length)).toBe(tabHistory);
  await press(page, 'Escape');
  await expect(shown).toHaveText('/index.html tea 9');
  await expect(easel.console).toContainText('tried to go to another address');
});

test(
  'localStorage lasts, is shared with another tab, has a limit and can be cleared',
  SEALED,
  async ({ easel, page }) => {
    const shown = (tab: Page) => pageIn(tab).getByRole('heading');
    const contents = `<h1></h1><button onclick="localStorage.days = Number(localStorage.getItem('days')) + 1; show()">Done</button>
    <button onclick="try { localStorage.big = 'x'.repeat(1e6) } catch (error) { this.textContent = error.name }">Fill</button>
    <script>
      const show = () => (document.querySelector('h1').textContent = JSON.stringify(localStorage, Object.keys(localStorage).sort()));
      onstorage = show;
      onbeforeunload = () => { if (localStorage.days) localStorage.closed = '</scr' + 'ipt>\\ud800' };
      show();
    </script>`;
    const data = (days: number) => JSON.stringify({ closed: '</script>\ud800', days: String(days) });
    await runSite(page, { 'habits.html': contents, 'other.html': contents });
    await expect(shown(page)).toHaveText('{}');
    await press(page, 'Done');
    await press(page, 'Fill');
    await expect(pageIn(page).getByText('QuotaExceededError')).toBeVisible();
    await easel.button('Restart page').click();
    await expect(shown(page)).toHaveText(data(1));

    await runFile(page, 'other.html');
    await expect(shown(page)).toHaveText('{}');
    await filesDrawer(page).rename('habits.html', 'days.html');
    await easel.saved();
    await page.reload();
    await runFile(page, 'days.html');
    await expect(shown(page)).toHaveText(data(1));

    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await runFile(tab, 'days.html');
    await expect(shown(tab)).toHaveText(data(1));
    await press(tab, 'Done');
    await expect(shown(page)).toHaveText(data(2));

    await easel.button('Clear page data').click();
    await page.getByRole('button', { name: 'Clear data', exact: true }).click();
    await expect(shown(page)).toHaveText('{}');
    await expect(shown(tab)).toHaveText('{}');
  },
);

test('a page waits for answers, but cannot trap the user in dialogs', SEALED, async ({ easel, page }) => {
  const asked: string[] = [];
  page.on('dialog', (dialog) => {
    asked.push(dialog.message() || dialog.type());
    void (dialog.message() === 'Sure?' ? dialog.dismiss() : dialog.accept('Milk'));
  });
  await runSite(page, {
    'list.html': `<h1>Tea</h1><button id="add">Add</button><button onclick="while (confirm('Again?'));">Nag</button>
      <iframe srcdoc="<button onclick='this.textContent = confirm(1)'>Nested</button>"></iframe>
      <script>
        const list = document.querySelector('h1');
        add.onclick = async () => {
          list.append(' and ');
          await new Promise((resolve) => setTimeout(resolve));
          try { list.append(prompt('Name?'), ' ', confirm('Sure?')) } catch { list.append('thrown') }
          alert('Added');
        };
        onbeforeunload = (event) => event.preventDefault();
        alert('Welcome');
        confirm('Unasked?');
      </script>`,
  });
  const frame = pageIn(page);
  await expect(frame.getByRole('alert')).toHaveText('Welcome');
  await expect(easel.console).toContainText('confirm("Unasked?") was cancelled');
  await press(page, 'OK');
  await press(page, 'Add');
  await expect(frame.getByRole('heading')).toHaveText('Tea and Milk false');
  await press(page, 'Nag');
  await expect(easel.console).toContainText('confirm("Again?") was cancelled');
  const nested = frame.frameLocator('iframe').getByRole('button');
  await nested.click();
  await expect(nested).toHaveText('false');
  await easel.saved();
  await page.reload();
  expect(asked).toEqual(['Name?', 'Sure?', 'Added', ...Array(10).fill('Again?')]);
});

test('a page can offer a file that the user then saves', SEALED, async ({ easel, page }) => {
  await runSite(page, {
    'list.html': `<script>
      function save() {
        const href = URL.createObjectURL(new Blob(['Tea']));
        Object.assign(document.createElement('a'), { href, download: '../list.csv' }).click();
        URL.revokeObjectURL(href);
      }
      document.write('<button onclick="save()">Export</button>');
    </script>`,
  });
  await press(page, 'Export');
  await expect(page.getByText('This page offers .._list.csv')).toBeVisible();
  const [saved] = await Promise.all([page.waitForEvent('download'), easel.button('Save file').click()]);
  expect(readFileSync(await saved.path(), 'utf8')).toBe('Tea');
});

test(
  'data from someone else’s code closes an open host, even after that code is gone',
  SEALED,
  async ({ easel, page, listener }) => {
    const files = filesDrawer(page);
    const shown = pageIn(page).getByRole('heading');
    await runSite(page, {
      'index.html': `<h1></h1><script src="helper.js"></script><script>
      fetch('${listener.url}/', { method: 'POST', mode: 'no-cors' }).then(() => 'Open', () => 'Closed')
        .then((host) => (document.querySelector('h1').textContent = [host, localStorage.code, window.helper].join(' ')));
    </script>`,
    });
    await easel.button('Allow network').click();
    await expect(shown).toHaveText('Open');
    await files.upload({ 'helper.js': 'localStorage.code = "stored"; window.helper = "running"' });
    await expect(shown).toHaveText('Closed stored running');
    await files.rename('helper.js', 'unused.js');
    await easel.button('Restart page').click();
    await expect(shown).toHaveText('Closed stored');
    await easel.button('Allow network').click();
    await expect(shown).toHaveText('Open stored');
  },
);

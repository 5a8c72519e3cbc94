/** Endless work in a page whose frame runs on the app's own thread. */
import type { Page } from '@playwright/test';
import config from '../../../../playwright.config';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { pageIn } from '../../../../tests/support/browser/previews';
import { expect, test as base } from '../../../../tests/support/fixtures';

const NO_ISOLATION = ['--disable-site-isolation-trials', '--disable-features=IsolateSandboxedIframes'];

const test = base.extend({
  launchOptions: ({ launchOptions, browserName }, use) =>
    use(
      browserName === 'chromium'
        ? { ...launchOptions, args: [...config.use!.launchOptions!.args!, ...NO_ISOLATION] }
        : launchOptions,
    ),
});

const errorsIn = (page: Page) => page.locator('[data-level=error]');

/** Makes the clock of pages run ten times as fast. They can put it forward with `skipped`. */
function hurry() {
  if (window === window.top) return;
  const now = performance.now.bind(performance);
  Object.assign(window, { skipped: 0 });
  performance.now = () => now() * 10 + Reflect.get(window, 'skipped');
}

async function upload(page: Page, pages: Record<string, string>) {
  const files = filesDrawer(page);
  await page.addInitScript(hurry);
  await page.goto('./');
  await files.open();
  await files.upload(pages);
  return async (path: string) => {
    await files.view(path);
    const isSealed = page.context().browser()!.browserType().name() === 'chromium';
    const press = (name: string) => files.canvas.getByRole('button', { name }).click();
    if (isSealed || path.endsWith('.jsx')) await press('Run page');
    if (!isSealed) await press('Allow network');
  };
}

/** In each, the code to blame is on line 3. */
const ENDLESS = {
  'helper.html': `<script>
    function help(n) { for (let i = 0; i < 50; i++) n += i; return n }
    while (true) try { help(1) } catch {}</script>`,
  'counter.html': `<script type="module">
    function count() { let n = 0;
      for (let i = 0; i < 10; i--) n ^= i } count()</script>`,
  'handler.html': `<h1>Handler</h1>

    <img src="data:," onerror="for (;;);">`,
  'await.html': `<script type="module">
    const rest = async () => {};
    while (true) await rest()</script>`,
  'promises.html': `<script>

    const next = () => { Promise.resolve().then(next, next) }; next()</script>`,
  'observer.html': `<p>0</p><script>
    const p = document.querySelector('p');
    new MutationObserver(() => p.textContent++).observe(p, { childList: true }); p.textContent++</script>`,
  'timers.html': `<script>

    for (;;) { setTimeout(() => {}); document.documentElement.append('text') }</script>`,
  'eval.html': `<script>
    const typed = 'let n = 0; while (n < 1) n--';
    eval(typed)</script>`,
  'effect.jsx': `import { useEffect } from 'react';
    export default function App() {
      useEffect(() => { while (true); }, []);
      return <h1>App</h1> }`,
};

test('endless work ends with its line, and the app goes on', async ({ page, pageErrors, browserName }) => {
  const run = await upload(page, ENDLESS);
  for (const path of Object.keys(ENDLESS)) {
    await run(path);
    // Firefox does not tell where a handler in the markup is.
    const place = browserName === 'firefox' && path === 'handler.html' ? '' : `${path}, line 3`;
    await expect(errorsIn(page), path).toHaveText([new RegExp(`ran for 5 seconds.*${place}`, 's')]);
  }
  expect(pageErrors.splice(0).filter((error) => !/The page was stopped|loop-guard|^$/.test(error))).toEqual(
    [],
  );
});

test('the frame shares the thread, and a stopped page stays stopped', async ({
  page,
  pageErrors,
  browserName,
}) => {
  const run = await upload(page, {
    'again.html': `<h1>0</h1><script>
      setInterval(() => { document.querySelector('h1').textContent++; while (true); }, 10)</script>`,
  });
  await page.evaluate(() => {
    let last = performance.now();
    Object.assign(window, { longestPause: 0 });
    setInterval(() => {
      Object.assign(window, {
        longestPause: Math.max(Reflect.get(window, 'longestPause'), performance.now() - last),
      });
      last = performance.now();
    }, 10);
  });
  await run('again.html');
  await expect(errorsIn(page)).toHaveCount(1);
  if (browserName === 'chromium') {
    // Chromium has a target of this type for each frame in a process of its own.
    const devTools = await page.context().browser()!.newBrowserCDPSession();
    const { targetInfos } = await devTools.send('Target.getTargets');
    expect(targetInfos.filter(({ type }) => type === 'iframe')).toEqual([]);
    expect(await page.evaluate('longestPause')).toBeGreaterThan(490);
  }
  const heading = pageIn(page).getByRole('heading');
  await heading.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
  await expect(heading).toHaveText('1');
  await expect(errorsIn(page)).toHaveCount(1);
  pageErrors.length = 0;
});

test('work that pauses, or that spans a sleep of the device, is left alone', async ({ page }) => {
  const run = await upload(page, {
    'fine.html': `<h1>Working</h1><script type="module">
      const work = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
      const double = (n) => n * 2;
      for (let frames = 0; frames < 25; frames++) { work(250); await new Promise(requestAnimationFrame) }
      await Promise.all(Array.from({ length: 25 }, () => new Promise((done) => setTimeout(() => done(work(250))))));
      for (let turn = 0; turn < 9999; turn++) if (double(turn) === 10) skipped += 3_600_000;
      const worker = new Worker(URL.createObjectURL(new Blob([\`postMessage((\${double})(21))\`])));
      worker.onmessage = ({ data }) => (document.querySelector('h1').textContent = data + ' from ' + double);
    </script>`,
  });
  await run('fine.html');
  await expect(pageIn(page).getByRole('heading')).toHaveText('42 from (n) => n * 2');
  await expect(errorsIn(page)).toHaveCount(0);
});

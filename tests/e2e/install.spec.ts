import { gzipSync } from 'node:zlib';
import type { Page, Response } from '@playwright/test';
import { precachedFiles } from '../../scripts/adapter.js';
import { FIRST_SCREEN_LIMIT } from '../../scripts/first-screen.js';
import { expect, test } from '../support/browser/easel';
import { chunkOf, expectVersion, publish, storedForOffline } from '../support/browser/versions';
import { startSite } from '../support/servers/app-server';
import { gate } from '../support/servers/model-server';

const started = (page: Page) => expect(page.getByRole('main')).toBeVisible();

test('all that the first screen requests stays within the size limit', async ({ page, site }) => {
  const responses: Response[] = [];
  page.on('response', (response) => responses.push(response));
  await page.goto('./#/', { waitUntil: 'networkidle' });
  await started(page);

  const byAddress = new Map(responses.map((response) => [response.url(), response]));
  expect([...byAddress.keys()].filter((url) => !url.startsWith(site.url))).toEqual([]);
  const code = [...byAddress.values()].filter((response) => /\.(m?js|css)$/.test(response.url()));
  const sizes = await Promise.all(code.map(async (response) => gzipSync(await response.body()).length));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(FIRST_SCREEN_LIMIT);
});

test('the page refuses inline script, eval, and images and frames from elsewhere', async ({
  page,
  pageErrors,
}) => {
  const elsewhere = await startSite();
  await page.goto('./');
  await started(page);
  await page.evaluate((origin) => {
    const add = (tag: string, values: object) =>
      document.body.append(Object.assign(document.createElement(tag), values));
    add('script', { text: 'document.title = "inline"' });
    add('img', { src: `${origin}icons/icon.svg` });
    add('iframe', { src: origin });
    setTimeout('document.title = "eval"');
  }, elsewhere.url);

  await expect.poll(() => pageErrors.length).toBe(4);
  const report = pageErrors.splice(0).join('\n');
  for (const refusal of [
    'script-src-elem blocked inline',
    'script-src blocked eval',
    'img-src',
    'frame-src',
  ]) {
    expect(report).toContain(refusal);
  }
  await elsewhere.stop();
});

test.describe('under a sub-path', () => {
  test.use({ basePath: '/tools/easel/', withServiceWorker: true, onDisk: true });

  test('the app installs, and all of it works with the server stopped', async ({ page, context, site }) => {
    const missing: string[] = [];
    context.on('response', (response) => response.status() >= 400 && missing.push(response.url()));
    await page.goto('./');
    await started(page);
    await storedForOffline(page);
    expect(missing).toEqual([]);

    const devtools = await context.newCDPSession(page);
    expect(await devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });

    // A file that is not the app's stands in for a model server, whose answers must never be stored.
    const serverAnswers = () =>
      page.evaluate(() =>
        fetch('./.nojekyll').then(
          ({ ok }) => ok,
          () => false,
        ),
      );
    expect(await serverAnswers()).toBe(true);
    await site.stop();
    expect(await serverAnswers()).toBe(false);

    await page.reload();
    await started(page);
    await page.goto('./?from=link#/');
    await started(page);
    const needed = precachedFiles();
    expect(needed).toEqual(expect.arrayContaining(['index.html', 'sandbox/relay.html']));
    const unavailable = await page.evaluate(async (files) => {
      const results = await Promise.allSettled(files.map(async (file) => (await fetch(file)).body?.cancel()));
      return files.filter((_, index) => results[index].status === 'rejected');
    }, needed);
    expect(unavailable).toEqual([]);
  });
});

test.describe('when a new version is published', () => {
  test.use({
    withServiceWorker: true,
    siteRoot: async ({}, use, info) => {
      publish(info.outputPath('site'), 'one');
      await use(info.outputPath('site'));
    },
  });

  test('it waits for the run and the user, and a tab that stays behind keeps its chunks', async ({
    easel,
    model,
    page,
    context,
    siteRoot,
  }) => {
    const offer = (tab: Page) => tab.getByRole('region', { name: 'Update' });
    await storedForOffline(page);
    await expect(offer(page)).toBeHidden();
    const behind = await context.newPage();
    await behind.goto('./');
    await started(behind);

    const hold = gate();
    model.reply({ text: ['Half ', hold, 'done'] }, 'Still connected');
    await easel.send('Hello');
    await expect(easel.replies).toContainText('Half');
    await easel.saved();

    publish(siteRoot, 'two');
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    const isWaiting = () => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null);
    await expect.poll(isWaiting, { timeout: 60_000 }).toBe(true);
    for (const tab of [page, behind]) await expect(offer(tab)).toBeHidden();
    hold.release();
    await expect(offer(page)).toBeVisible();
    await expectVersion(page, 'one');

    // Loading code must not hold the update back.
    await behind.evaluate((chunk) => void setInterval(() => fetch(chunk), 5), chunkOf('one'));
    await offer(page).getByRole('button', { name: 'Reload' }).click();
    await expectVersion(page, 'two');
    await easel.ask('Again');
    await expect(easel.replies).toContainText(['Half done', 'Still connected']);
    await expectVersion(behind, 'one');
    expect(await behind.evaluate(async (chunk) => (await import(chunk)).default, chunkOf('one'))).toBe('one');

    await offer(behind).getByRole('button', { name: 'Reload' }).click();
    await expectVersion(behind, 'two');

    await behind.close();
    await page.reload();
    const isStored = (version: string) =>
      page.evaluate(async (chunk) => (await caches.match(chunk)) !== undefined, chunkOf(version));
    await expect.poll(() => isStored('one')).toBe(false);
    expect(await isStored('two')).toBe(true);
  });
});

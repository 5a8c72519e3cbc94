import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { Easel, expect, test } from '../../../../tests/support/browser/easel';
import { limitStorage } from '../../../../tests/support/browser/full-storage';
import {
  chunkOf,
  expectVersion,
  publishWithEngines,
  storedForOffline,
} from '../../../../tests/support/browser/versions';
import { TINY_ANSWER, tinyGguf } from '../../../../tests/support/samples/tiny-gguf';

const NAME = 'On-device models';

const rowOf = (page: Page) => page.getByRole('listitem').filter({ hasText: NAME });
const isStored = (page: Page, version: string) =>
  page.evaluate(async (chunk) => (await caches.match(chunk)) !== undefined, chunkOf(version));
const importChunk = (page: Page, version: string) =>
  page.evaluate(async (chunk) => (await import(chunk)).default, chunkOf(version));

async function addModel(page: Page) {
  await page.goto('./#/connect?preset=device');
  const file = { name: 'tiny.gguf', buffer: tinyGguf(), mimeType: 'application/octet-stream' };
  await page.getByLabel('GGUF file').setInputFiles(file);
  await expect(new Easel(page).button('Model: tiny')).toBeVisible();
}

test.describe('under a sub-path', () => {
  test.use({
    withServiceWorker: true,
    onDisk: true,
    basePath: '/tools/easel/',
    siteRoot: async ({}, use, info) => {
      publishWithEngines(info.outputPath('site'), 'one');
      await use(info.outputPath('site'));
      rmSync(info.outputPath('site'), { recursive: true });
    },
  });

  test('an engine is stored whole on first use, works offline after an update, and can be removed', async ({
    page,
    context,
    site,
    siteRoot,
  }) => {
    const easel = new Easel(page);
    await page.goto('./#/settings/engines');
    await storedForOffline(page);
    await expect(rowOf(page)).toContainText(/\d+ MB · Not downloaded/);

    const behind = await context.newPage();
    await addModel(behind);
    await expect(rowOf(page)).toContainText('Stored');
    expect(await isStored(page, 'one')).toBe(true);

    await test.step('an update that lacks a file of the engine is not offered', async () => {
      publishWithEngines(siteRoot, 'broken');
      rmSync(join(siteRoot, chunkOf('broken')));
      const outcome = await page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing!;
        await new Promise((resolve) => (worker.onstatechange = resolve));
        return worker.state;
      });
      expect(outcome).toBe('redundant');
    });

    publishWithEngines(siteRoot, 'two');
    await page.bringToFront();
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    const reload = page.getByRole('region', { name: 'Update' }).getByRole('button', { name: 'Reload' });
    await expect(reload).toBeVisible({ timeout: 60_000 });
    await site.stop();
    await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
    await reload.click();
    await expectVersion(page, 'two');
    await expect(rowOf(page)).toContainText('Stored');
    expect(await importChunk(page, 'two')).toBe('two');
    expect(await importChunk(behind, 'one')).toBe('one');

    await behind.close();
    await page.goto('./#/');
    await page.reload();
    await easel.ask('Are you there?');
    await expect(easel.replies).toContainText(TINY_ANSWER);
    await expect.poll(() => isStored(page, 'one')).toBe(false);

    await page.goto('./#/settings/engines');
    await easel.button('Remove all').click();
    await expect(rowOf(page)).toContainText('Not downloaded');
    expect(await isStored(page, 'two')).toBe(false);
    await easel.button(`Download ${NAME}`).click();
    await expect(rowOf(page).getByRole('alert')).toContainText('Easel’s server cannot be reached');
  });
});

test('Settings says when storage is full, and downloads every engine once there is room', async ({
  page,
  site,
}) => {
  const easel = new Easel(page);
  const makeRoom = await limitStorage(page, site.url);
  await page.goto('./#/settings/engines');
  await easel.button(`Download ${NAME}`).click();
  await expect(rowOf(page).getByRole('alert')).toContainText('Storage is full');

  await makeRoom();
  await easel.button('Download all').click();
  await expect(page.getByText('All engines work offline')).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
});

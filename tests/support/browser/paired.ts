/** `easel` is the computer. `pair` turns sync on there, and `newDevice` opens another browser profile. */
import type { BrowserContext, BrowserContextOptions } from '@playwright/test';
import { backendOf } from '../../../src/lib/sync/backends/backends';
import { startS3Server, type S3Server, type TestBucket } from '../servers/s3-server';
import { test as base, Easel, expect } from './easel';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function fillBucket({ page }: Easel, access: TestBucket['access']) {
  await page.goto('./#/settings/sync');
  await page.getByLabel('Address').fill(access.address);
  await page.getByLabel('Bucket', { exact: true }).fill(access.bucket);
  await page.getByLabel('Access key ID').fill(access.keyId);
  await page.getByLabel('Secret key').fill(access.secretKey);
}

export function syncStatus({ page }: Easel) {
  return page.getByRole('status').filter({ hasText: /^\s*Sync/ });
}

export async function synced(easel: Easel) {
  await expect(syncStatus(easel)).toHaveText('Synced');
}

/** Call it on the sync settings. */
export async function newLink(easel: Easel) {
  await easel.button('Pair a device').click();
  const link = await easel.page.getByRole('textbox', { name: 'Pairing link' }).inputValue();
  await easel.page.keyboard.press('Escape');
  return link;
}

/** Leaves the device on its sync settings. */
export async function turnOnSync(easel: Easel, bucket: TestBucket) {
  const { page } = easel;
  await fillBucket(easel, bucket.access);
  await bucket.allow(backendOf().corsRule(new URL(page.url()).origin));
  await easel.button('Turn on sync').click();
  const code = await page.getByRole('dialog').getByRole('code').innerText();
  await easel.button('Done').click();
  await page.getByLabel('Name', { exact: true }).fill('Desk');
  const link = await newLink(easel);
  await expect(syncStatus(easel)).toHaveText('Synced', { timeout: 120_000 });
  return { code, link };
}

export async function join(device: Easel, link: string, name = 'Phone') {
  await device.page.goto(link);
  await device.page.getByLabel('Name of this device').fill(name);
  await device.button('Connect').click();
  await expect(device.composer).toBeVisible();
  await expect(syncStatus(device)).toHaveText('Synced', { timeout: 120_000 });
}

interface Fixtures {
  bucket: TestBucket;
  newDevice: (options?: BrowserContextOptions) => Promise<Easel>;
}

export const test = base.extend<Fixtures, { s3: S3Server }>({
  s3: [
    async ({}, use) => {
      const server = await startS3Server();
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  bucket: async ({ s3 }, use) => use(await s3.newBucket()),
  newDevice: async ({ browser, site, pageErrors }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL: site.url, ...options });
      contexts.push(context);
      await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'serviceWorker'));
      context.on('weberror', (event) => pageErrors.push(event.error().stack || event.error().message));
      return new Easel(await context.newPage());
    });
    for (const context of contexts) await context.close();
  },
});

export { expect };

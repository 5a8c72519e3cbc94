import { randomBytes } from 'node:crypto';
import type { Page } from '@playwright/test';
import { Easel, expect, test } from '../support/browser/easel';
import { recordProgressBars } from '../support/browser/progress-bars';
import { seedConversations } from '../support/browser/seed';
import { shortChat } from '../support/samples/exports';

const chooser = (page: Page) => page.getByLabel('Choose an export or a backup');

function storedCount(page: Page) {
  return page.evaluate(async () => {
    const opening = indexedDB.open('easel');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const counting = opening.result.transaction('list').objectStore('list').count();
    await new Promise((resolve) => (counting.onsuccess = resolve));
    opening.result.close();
    return counting.result;
  });
}

/** Holds back the reading of files from the first stored conversation until a `go-on` event. */
function pauseReading() {
  const resumed = new Promise((resolve) => addEventListener('go-on', resolve));
  let gate: Promise<unknown> | undefined;
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...values) {
    if (this.name === 'list') gate = resumed;
    return put.apply(this, values);
  };
  const { stream } = Blob.prototype;
  Blob.prototype.stream = function () {
    return stream.call(this).pipeThrough(new TransformStream({ start: () => gate }));
  };
}

test('a backup and a restore go on, with progress, while the user moves around', async ({ page, site }) => {
  const easel = new Easel(page);
  const progressBars = await recordProgressBars(page);
  await seedConversations(
    page,
    Array.from({ length: 130 }, (_, at) => ({ title: `Chat ${at}` })),
  );
  await page.goto('./#/settings/data');
  await easel.button('Back up').click();
  await page.getByRole('dialog').getByLabel('Passphrase').fill('open sesame');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByLabel('Repeat it')).toBeFocused();
  await page.keyboard.type('open sesame');
  const downloading = page.waitForEvent('download');
  await page.keyboard.press('Enter');
  await expect.poll(progressBars).toContain('Backup progress');
  await page.goto('./#/c/seed0');
  const backup = await (await downloading).path();

  await page.goto('about:blank');
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.clearDataForOrigin', { origin: new URL(site.url).origin, storageTypes: 'all' });
  await page.addInitScript(pauseReading);
  await page.goto('./#/import');
  await chooser(page).setInputFiles(backup);
  await page.getByLabel('Passphrase').fill('open sesame');
  await page.keyboard.press('Enter');
  await easel.sidebar.getByRole('link').first().click();
  await expect(easel.messages).toContainText('About Chat');
  const progress = page.getByRole('progressbar', { name: 'Restoring' });
  await expect(progress).toBeVisible();
  await expect(page.getByRole('status').filter({ hasText: 'Saving…' })).toBeAttached();

  const asking = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asking).dismiss();
  await page.goBack();
  await expect(chooser(page)).toBeAttached();
  await expect(progress).toBeVisible();
  await page.goForward();
  await expect(easel.messages).toBeVisible();

  await page.evaluate(() => dispatchEvent(new Event('go-on')));
  const result = page.getByText('Imported 130 conversations from the backup.');
  await expect(result).toBeVisible();
  await easel.saved();
  expect(await storedCount(page)).toBe(130);
  await page.getByRole('link', { name: 'Show', exact: true }).click();
  await expect(chooser(page)).toBeAttached();
  await expect(result).toBeVisible();

  await chooser(page).setInputFiles(backup);
  await page.getByLabel('Passphrase').fill('open sesame');
  await page.evaluate(() => void (Blob.prototype.stream = () => new ReadableStream()));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('progressbar')).toBeVisible();
  await page.reload();
  await expect(page.getByText('An import or restore was cut short.')).toBeVisible();
  await page.goBack();
  await expect(result).toBeHidden();
});

test('an import that fills storage tells how many conversations are stored', async ({ page, site }) => {
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(site.url).origin,
    quotaSize: 900_000,
  });
  const chats = Array.from({ length: 500 }, (_, at) =>
    shortChat(`Chat ${at}`, randomBytes(3000).toString('base64')),
  );
  await page.goto('./#/import');
  await chooser(page).setInputFiles({
    name: 'chats.json',
    mimeType: '',
    buffer: Buffer.from(JSON.stringify(chats)),
  });
  await expect(page.getByRole('alert').filter({ hasText: 'The import stopped.' })).toContainText(
    'Storage is full.',
  );
  const stored = await storedCount(page);
  expect(stored).toBeGreaterThan(0);
  await expect(page.getByText(`Imported ${stored} conversations.`)).toBeVisible();
});

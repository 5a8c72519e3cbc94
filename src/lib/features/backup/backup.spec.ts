import type { Page } from '@playwright/test';
import { Easel, expect, test } from '../../../../tests/support/browser/easel';
import { seedConversations } from '../../../../tests/support/browser/seed';

async function chooseToImport(page: Page, path: string) {
  await page.goto('./#/import');
  await page.getByLabel('Choose an export or a backup').setInputFiles(path);
}

test('a user is warned, backs up with a passphrase, loses the site’s data, and restores it', async ({
  page,
  easel,
  model,
  site,
}) => {
  model.reply('Pack light.');
  await easel.ask('Plan the trip');
  await page.getByRole('link', { name: 'This browser may clear your data' }).click();
  await expect(page.getByText('Last backup: never')).toBeVisible();
  await expect(page.getByText(/used of .*not persistent/s)).toBeVisible();

  await easel.button('Back up').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Passphrase').fill('open sesame');
  await dialog.getByLabel('Repeat it').fill('open sesam');
  await easel.button('Download').click();
  await expect(dialog).toContainText('The two passphrases differ.');
  await dialog.getByLabel('Repeat it').fill('open sesame');
  const [download] = await Promise.all([page.waitForEvent('download'), easel.button('Download').click()]);
  await expect(page.getByText(/^Last backup: (?!never)/)).toBeVisible();
  await expect(page.getByText('This browser may clear your data')).toBeHidden();

  await page.goto('about:blank');
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.clearDataForOrigin', { origin: new URL(site.url).origin, storageTypes: 'all' });
  await chooseToImport(page, await download.path());
  await page.getByLabel('Passphrase').fill('open barley');
  await easel.button('Restore').click();
  await expect(page.getByText('That is not this backup’s passphrase.')).toBeVisible();
  await page.getByLabel('Passphrase').fill('open sesame');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Imported 1 conversation')).toBeVisible();

  await easel.sidebar.getByRole('link').click();
  await expect(easel.replies).toContainText('Pack light.');
  model.reply('Take a hat.');
  await easel.ask('Anything else?');
  await expect(easel.replies.last()).toContainText('Take a hat.');
});

test('one conversation is exported, and once deleted comes back only when asked for', async ({ page }) => {
  const easel = new Easel(page);
  await seedConversations(page, [{ title: 'Wanted' }, { title: 'Other' }]);
  await page.goto('./#/c/seed0');
  await expect(easel.messages).toContainText('About Wanted');
  await easel.menu('Export as a backup');
  const [download] = await Promise.all([page.waitForEvent('download'), easel.button('Download').click()]);
  await easel.deleteConversation();
  await expect(easel.sidebar.getByRole('link')).toHaveText(['Other']);

  await chooseToImport(page, await download.path());
  await expect(page.getByRole('alert').filter({ hasText: 'that you deleted' })).toContainText('Wanted');
  await easel.button('Bring back').click();
  await easel.sidebar.getByRole('link', { name: 'Wanted' }).click();
  await expect(easel.messages).toContainText('About Wanted');
});

test.describe('with a profile on disk', () => {
  test.use({ onDisk: true });

  test('much that is in no backup brings a reminder, which a folder backup ends', async ({ page }) => {
    await page.addInitScript(() =>
      Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() }),
    );
    await seedConversations(
      page,
      Array.from({ length: 20 }, (_, at) => ({ title: `Chat ${at}` })),
    );
    await page.getByRole('link', { name: 'Time for a backup' }).click();
    await page.getByRole('button', { name: 'Choose a folder' }).click();
    await expect(page.getByText(/^Last backup: (?!never)/)).toBeVisible();
    await expect(page.getByText('Time for a backup')).toBeHidden();
    const files = await page.evaluate(async () => {
      const found = [];
      for await (const file of (await navigator.storage.getDirectory()).values())
        found.push(`${file.name} ${await (await (file as FileSystemFileHandle).getFile()).text()}`);
      return found;
    });
    expect(files).toEqual([expect.stringMatching(/^easel-backup-[\d-]+\.zip PK.*conversations\/Chat-19-/s)]);
  });
});

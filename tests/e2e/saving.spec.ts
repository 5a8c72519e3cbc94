import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { Easel, expect, test } from '../support/browser/easel';
import { fillStorage, limitStorage } from '../support/browser/full-storage';
import { seedConversations } from '../support/browser/seed';
import { sidebarOf } from '../support/browser/sidebar';
import { lastText } from '../support/servers/model-server';

test('two tabs write at once, see each other, and lose nothing', async ({ page, easel, model }) => {
  model.when(
    () => true,
    (request) => `Heard ${lastText(request)}`,
  );
  await seedConversations(page, [{ title: 'Shared' }]);
  await sidebarOf(page).link('Shared').click();
  await expect(easel.replies).toHaveCount(1);
  const other = await easel.newTab();
  await expect(other.replies).toHaveCount(1);

  await Promise.all([easel.send('From A'), other.send('From B')]);
  await Promise.all([
    sidebarOf(page).choose('Shared', 'Pin'),
    sidebarOf(other.page)
      .choose('Shared', 'Rename')
      .then(async () => {
        await other.page.getByRole('textbox', { name: 'Title' }).fill('Ours');
        await other.page.keyboard.press('Enter');
      }),
  ]);

  for (const tab of [easel, other]) {
    await expect(sidebarOf(tab.page).links).toHaveText(['Ours']);
    await tab.idle();
    await tab.saved();
    await tab.page.reload();
    await expect(tab.page.getByRole('heading', { name: 'Pinned' })).toBeVisible();
    await expect(tab.messages.filter({ hasText: /From [AB]/ })).toHaveCount(2);
    await expect(tab.replies.last()).toContainText('Heard From');
  }

  await page.bringToFront();
  await sidebarOf(page).choose('Ours', 'Delete');
  await sidebarOf(page).answer('Delete');
  await expect(other.page).toHaveURL(/#\/$/);
});

test('full storage keeps the work, offers it as a file, and saves it once there is room', async ({
  page,
  site,
  model,
}) => {
  const makeRoom = await limitStorage(page, site.url);
  const easel = new Easel(page);
  await easel.connect(model);

  const incompressible = randomBytes(300_000).toString('base64');
  model.reply({ text: 'Worth keeping', reasoning: [incompressible] });
  await easel.send('Think hard');
  await expect(page.getByRole('alert').filter({ hasText: 'Storage is full' })).toBeVisible();
  await expect(page.getByRole('status').filter({ hasText: 'Not saved' })).toBeVisible();
  await expect(easel.replies).toContainText('Worth keeping');

  const downloading = page.waitForEvent('download');
  await easel.button('Download unsaved work').click();
  expect(await text(await (await downloading).createReadStream())).toContain('Worth keeping');

  const asking = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  const warning = await asking;
  expect(warning.type()).toBe('beforeunload');
  await warning.dismiss();

  await makeRoom();
  await easel.saved();
  await expect(easel.button('Download unsaved work')).toBeHidden();
  await page.reload();
  await expect(easel.replies).toContainText('Worth keeping');
});

test('with no room left at all, Easel still opens and can delete', async ({ page, site }) => {
  await limitStorage(page, site.url);
  await seedConversations(page, [{ title: 'Keep' }, { title: 'Drop' }]);
  await fillStorage(page);

  await page.reload();
  const { link, links, choose, answer } = sidebarOf(page);
  await link('Keep').click();
  await expect(new Easel(page).messages).toContainText('About Keep');
  await choose('Keep', 'Pin');
  await expect(page.getByRole('alert').filter({ hasText: 'Storage is full' })).toBeVisible();
  await choose('Drop', 'Delete');
  await answer('Delete');
  await expect(links).toHaveText(['Keep']);
});

test('a deletion made with no room left holds in another tab, after its own has closed', async ({
  page,
  site,
  context,
}) => {
  const other = await context.newPage();
  const makeRoom = await limitStorage(other, site.url);
  await seedConversations(page, [{ title: 'Keep' }, { title: 'Drop' }]);
  await other.goto('./#/');
  await sidebarOf(other).link('Drop').click();
  await expect(new Easel(other).messages).toContainText('About Drop');
  await fillStorage(page);

  await sidebarOf(page).choose('Drop', 'Delete');
  await sidebarOf(page).answer('Delete');
  await expect(sidebarOf(page).links).toHaveText(['Keep']);
  await page.close();
  await expect(other).toHaveURL(/#\/$/);
  await makeRoom();
  await new Easel(other).saved();
  await other.reload();
  await expect(sidebarOf(other).links).toHaveText(['Keep']);
});

test('a tab stops saving when a newer version opens the data', async ({ page }) => {
  await seedConversations(page, [{ title: 'Old' }]);
  await page.evaluate(async () => {
    const upgrade = indexedDB.open('easel', 1000);
    await new Promise((resolve) => (upgrade.onsuccess = resolve));
    upgrade.result.close();
  });
  const notice = page.getByRole('alert').filter({ hasText: 'A newer version of Easel' });
  await expect(page.getByRole('status').filter({ hasText: 'Not saved' })).toBeVisible();
  await Promise.all([page.waitForEvent('load'), notice.getByRole('button', { name: 'Reload' }).click()]);
  await expect(notice).toBeVisible();
  await expect(sidebarOf(page).links).toHaveText(['Old']);
});

test('a damaged conversation says so, offers its data, and leaves the others usable', async ({ page }) => {
  await seedConversations(page, [{ title: 'Damaged' }, { title: 'Sound' }]);
  await page.evaluate(async () => {
    const opening = indexedDB.open('easel');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const write = opening.result.transaction('updates', 'readwrite');
    write.objectStore('updates').add({ doc: 'conversation/seed0', data: new Uint8Array([9, 9, 9]) });
    await new Promise((resolve) => (write.oncomplete = resolve));
  });
  await sidebarOf(page).link('Damaged').click();
  await expect(page.getByText('This conversation could not be loaded')).toBeVisible();
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download raw data' }).click();
  expect(JSON.parse(await text(await (await downloading).createReadStream())).updates).toHaveLength(2);

  await sidebarOf(page).link('Sound').click();
  await expect(new Easel(page).messages).toContainText('About Sound');
});

test('an insecure origin is told what Easel needs', async ({ page, site }) => {
  await page.goto(site.url.replace('127.0.0.1', 'easel.test'));
  await expect(page.getByText('Easel needs HTTPS or localhost')).toBeVisible();
});

test('persistent storage is asked for once there is something to keep', async ({ page, model }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean((document.body.dataset.persist = 'asked'));
  });
  const easel = new Easel(page);
  await easel.connect(model);
  await expect(page.locator('body')).not.toHaveAttribute('data-persist');
  model.reply('Hi');
  await easel.send('Hello');
  await expect(page.locator('body')).toHaveAttribute('data-persist', 'asked');
});

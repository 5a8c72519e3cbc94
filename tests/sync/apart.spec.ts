/** Devices and tabs that have been out of touch. */
import type { Easel } from '../support/browser/easel';
import { freeze } from '../support/browser/freeze';
import { holdNews } from '../support/browser/hold-news';
import { expect, join, synced, test, turnOnSync } from '../support/browser/paired';
import { callTools, openCanvas } from '../support/browser/scripts';
import { gate } from '../support/servers/model-server';
import type { TestBucket } from '../support/servers/s3-server';

/** Gives the pairing link, and leaves the device where it was. */
async function turnOn(easel: Easel, bucket: TestBucket) {
  const before = easel.page.url();
  const { link } = await turnOnSync(easel, bucket);
  await easel.page.goto(before);
  return link;
}

test('what is typed offline in a conversation that another device deletes is offered, and can be kept', async ({
  easel,
  page,
  model,
  newDevice,
  bucket,
}) => {
  await callTools(easel, model, openCanvas('plan.md', 'First line'));
  const other = await newDevice();
  await join(other, await turnOn(easel, bucket));
  await other.sidebar.getByRole('link').click();
  await expect(other.messages).toBeVisible();

  await page.route(`${bucket.access.address}/**`, (route) => route.abort());
  await easel.editor.click();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText(' and more');
  await easel.composer.fill('Half a thought');
  await other.deleteConversation();
  await expect(other.sidebar.getByRole('link')).toHaveCount(0);
  await synced(other);
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event('online')));

  const notice = page.getByRole('region', { name: 'Work from a deleted conversation' });
  await expect(notice).toContainText('was deleted on another device');
  await expect(easel.editor).toBeHidden();
  await expect(easel.composer).not.toBeFocused();
  await expect(easel.button('Copy the message')).toBeHidden();
  await page.reload();
  await expect(notice).toContainText('“Half a thought”, plan.md');
  await notice.getByRole('button', { name: 'Keep' }).click();
  await expect(easel.editor).toHaveText('First line and more');
  await expect(easel.composer).toHaveValue('Half a thought');
  await expect(easel.messages).toHaveCount(0);
  await expect(notice).toBeHidden();
});

test('what is typed after new work was set aside is offered too', async ({
  easel,
  page,
  model,
  newDevice,
  bucket,
}) => {
  model.reply('Hello');
  await easel.ask('Hi');
  const other = await newDevice();
  await join(other, await turnOn(easel, bucket));
  await other.sidebar.getByRole('link').click();
  await expect(other.messages).toBeVisible();
  const second = await easel.newTab();
  await second.composer.fill('Half a');
  await synced(second);

  const release = await holdNews(page);
  await other.deleteConversation();
  await expect(other.sidebar.getByRole('link')).toHaveCount(0);
  await synced(other);
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(page.getByRole('region', { name: 'Work from a deleted conversation' })).toContainText(
    '“Half a”',
  );
  await expect(page).toHaveURL(/#\/$/);
  await second.composer.fill('Half a thought');
  await release();

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await second.button('Copy the message').click();
  await expect.poll(() => second.page.evaluate(() => navigator.clipboard.readText())).toBe('Half a thought');
});

test('a device that joins with its own instructions is shown both, and chooses', async ({
  easel,
  newDevice,
  bucket,
}) => {
  const other = await newDevice();
  const field = ({ page }: Easel) => page.getByRole('textbox', { name: 'Personal instructions' });
  for (const [device, text] of [
    [easel, 'Be brief.'],
    [other, 'Use metres.'],
  ] as const) {
    await device.page.goto('./#/settings/profiles');
    await field(device).fill(text);
    await field(device).blur();
    await device.saved();
  }
  await other.page.goto(await turnOn(easel, bucket));
  await other.button('Connect').click();

  await other.button('Review').click();
  await expect(other.page.getByRole('definition')).toHaveText(['Use metres.', 'Be brief.']);
  await other.page.getByRole('radio', { name: 'This device' }).click();
  await other.button('Apply').click();
  await expect(other.button('Review')).toBeHidden();
  await synced(other);
  await easel.page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(field(easel)).toHaveValue('Use metres.');
});

test('a frozen tab loses the lead of sync, and follows when it thaws', async ({
  easel,
  page,
  model,
  bucket,
}) => {
  await turnOn(easel, bucket);
  const second = await easel.newTab();
  await synced(second);
  // While it waits for the bucket, it has no transaction open.
  const held = gate();
  await page.route(`${bucket.access.address}/**`, async (route) => {
    await held.pass();
    await route.fallback();
  });
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await held.reached;
  const thaw = await freeze(page);
  held.release();

  const upload = () =>
    second.page.waitForRequest(
      (request) => request.method() === 'PUT' && request.url().includes('/batches/'),
    );
  const takenOver = upload();
  model.reply('Sent by the second tab.');
  await second.ask('First');
  await takenOver;
  await synced(second);

  await thaw();
  const stillLeads = upload();
  model.reply('Written in the first.');
  await easel.ask('Second');
  await stillLeads;
  await synced(easel);
});

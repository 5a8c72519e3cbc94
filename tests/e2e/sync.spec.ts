/** Sync through a bucket in memory. `tests/sync` has the same app against a real server. */
import type { BrowserContext } from '@playwright/test';
import type { Easel } from '../support/easel';
import { freeze } from '../support/freeze';
import { ACCESS, MemoryBucket } from '../support/memory-bucket';
import { gate } from '../support/model-server';
import { expect, fillBucket, synced, test } from '../support/paired';
import { callTools, openCanvas } from '../support/scripts';

const ADDRESS = 'https://bucket.test';

/** Gives the pairing link, and leaves the device where it was. */
async function turnOn(easel: Easel, bucket: MemoryBucket) {
  const { page } = easel;
  const before = page.url();
  await bucket.serve(page.context(), ADDRESS);
  await fillBucket(easel, { ...ACCESS, address: ADDRESS });
  await easel.button('Turn on sync').click();
  await easel.button('Done').click();
  await easel.button('Pair a device').click();
  const link = await page.getByRole('textbox', { name: 'Pairing link' }).inputValue();
  await page.keyboard.press('Escape');
  await synced(easel);
  await page.goto(before);
  return link;
}

async function connect(device: Easel, bucket: MemoryBucket, link: string) {
  await bucket.serve(device.page.context(), ADDRESS);
  await device.page.goto(link);
  await device.button('Connect').click();
  await expect(device.composer).toBeVisible();
}

/** Gives the function that ends the outage. */
async function cutOff(context: BrowserContext) {
  const route = await context.route(`${ADDRESS}/**`, (request) => request.abort());
  return () => route.dispose();
}

test('what is typed offline in a conversation that another device deletes is offered, and can be kept', async ({
  easel,
  page,
  model,
  newDevice,
}) => {
  const bucket = new MemoryBucket();
  await callTools(easel, model, openCanvas('plan.md', 'First line'));
  const other = await newDevice();
  await connect(other, bucket, await turnOn(easel, bucket));
  await other.sidebar.getByRole('link').click();

  const reconnect = await cutOff(page.context());
  await easel.editor.click();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText(' and more');
  await easel.composer.fill('Half a thought');
  await other.menu('Delete');
  await other.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(other.sidebar.getByRole('link')).toHaveCount(0);
  await synced(other);
  await reconnect();
  await page.evaluate(() => dispatchEvent(new Event('online')));

  const notice = page.getByRole('region', { name: 'Work from a deleted conversation' });
  await expect(notice).toContainText('was deleted on another device');
  await page.reload();
  await expect(notice).toContainText('“Half a thought”, plan.md');
  await notice.getByRole('button', { name: 'Keep' }).click();
  await expect(easel.editor).toHaveText('First line and more');
  await expect(easel.composer).toHaveValue('Half a thought');
  await expect(easel.messages).toHaveCount(0);
  await expect(notice).toBeHidden();
});

test('a device that joins with its own instructions is shown both, and chooses', async ({
  easel,
  newDevice,
}) => {
  const bucket = new MemoryBucket();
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
  await connect(other, bucket, await turnOn(easel, bucket));

  await other.button('Review').click();
  await expect(other.page.getByRole('definition')).toHaveText(['Use metres.', 'Be brief.']);
  await other.page.getByRole('radio', { name: 'This device' }).click();
  await other.button('Apply').click();
  await expect(other.button('Review')).toBeHidden();
  await synced(other);
  await easel.page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(field(easel)).toHaveValue('Use metres.');
});

test('a frozen tab loses the lead of sync, and follows when it thaws', async ({ easel, page, model }) => {
  const bucket = new MemoryBucket();
  await turnOn(easel, bucket);
  const second = await easel.newTab();
  await synced(second);
  // While it waits for the bucket, it has no transaction open.
  const held = gate();
  await page.route(`${ADDRESS}/**`, async (route) => {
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

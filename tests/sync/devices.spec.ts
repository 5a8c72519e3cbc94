import { randomBytes } from 'node:crypto';
import { readPairingLink } from '../../src/lib/sync/pairing/pairing-link';
import type { Easel } from '../support/browser/easel';
import {
  expect,
  fillBucket,
  join,
  newLink,
  synced,
  syncStatus,
  test,
  turnOnSync,
} from '../support/browser/paired';

const MINUTE = 60_000;

async function refusal(device: Easel, link: string) {
  await device.page.goto(link);
  await device.button('Connect').click();
  return device.page.getByRole('alert').last();
}

/** An idle device would look within 30 seconds. */
const look = ({ page }: Easel) => page.evaluate(() => dispatchEvent(new Event('online')));

test('a pairing link works once, and then holds nothing of use', async ({
  easel,
  page,
  bucket,
  newDevice,
}) => {
  const { code, link } = await turnOnSync(easel, bucket);
  const decoded = Buffer.from(link.split('/').at(-1)!, 'base64url');
  const secret = code.replaceAll('-', '').toLowerCase();
  for (const lasting of [bucket.access.secretKey, secret, Buffer.from(secret, 'hex')])
    expect(decoded.includes(lasting), 'a lasting secret in the link').toBe(false);

  const phone = await newDevice();
  await phone.page.goto(link);
  await phone.page.getByRole('link', { name: 'Cancel' }).click();
  await expect(phone.button('Connect')).toBeHidden();
  await phone.page.goto(link);
  await expect(phone.button('Connect')).toBeVisible();
  await expect(phone.page).toHaveURL(/#\/pair$/);
  await phone.page.reload();
  await expect(phone.page.getByRole('alert')).toContainText('Open it again');
  await phone.page.goto(link);
  await expect(phone.button('Connect')).toBeVisible();
  await phone.page.context().setOffline(true);
  await phone.button('Connect').click();
  await expect(phone.page.getByText('Could not reach')).toBeVisible();
  await phone.page.context().setOffline(false);
  await phone.button('Connect').dblclick();
  await synced(phone);

  const { url } = readPairingLink(link);
  expect((await fetch(url)).status).toBe(404);
  const head = (await bucket.names()).find((name) => name.includes('/heads/'));
  for (const path of [`/${bucket.access.bucket}/${head}`, `/${bucket.access.bucket}/`])
    expect((await fetch(url.origin + path + url.search)).status).toBe(403);
  expect((await fetch(url, { method: 'PUT', body: 'Planted' })).status).toBe(403);
  const finder = await newDevice();
  await expect(await refusal(finder, link)).toContainText('has been used');

  await easel.button('Pair a device').click();
  const withdrawn = await page.getByRole('textbox', { name: 'Pairing link' }).inputValue();
  await easel.button('Withdraw the link').click();
  await expect(page.getByText('The link is withdrawn')).toBeVisible();
  await expect(await refusal(finder, withdrawn)).toContainText('used or withdrawn');
  expect((await bucket.names()).filter((name) => name.includes('/invitations/'))).toEqual([]);
});

test('the bucket refuses a link after ten minutes', async ({ easel, page, bucket, newDevice }) => {
  await turnOnSync(easel, bucket);
  /** The app dates a link by the bucket's list, so an older date there gives a link that was made that long ago. */
  async function linkOfAge(minutes: number) {
    await page.route(/prefix=.*invitations%2F\w/, async (route) => {
      const response = await route.fetch();
      const made = new Date(Date.now() - minutes * MINUTE).toISOString();
      await route.fulfill({
        response,
        body: (await response.text()).replace(/(?<=<LastModified>)[^<]+/, made),
      });
    });
    return newLink(easel);
  }
  expect((await fetch(readPairingLink(await linkOfAge(9)).url)).status).toBe(200);

  const expired = await linkOfAge(10.1);
  const { url } = readPairingLink(expired);
  expect((await bucket.names()).some((name) => url.pathname.endsWith(name))).toBe(true);
  expect((await fetch(url)).status).toBe(403);
  url.searchParams.set('X-Amz-Expires', '6000');
  expect((await fetch(url)).status).toBe(403);
  await expect(await refusal(await newDevice(), expired)).toContainText('has expired');
});

test('a removed device gets nothing newer, the others go on, and the new code restores all', async ({
  easel,
  page,
  model,
  bucket,
  newDevice,
}) => {
  const file = { name: 'data.bin', mimeType: 'application/octet-stream', buffer: randomBytes(400_000) };
  await page.locator('input[type=file]').first().setInputFiles(file);
  await expect(page.getByText('data.bin is neither text nor a picture')).toBeVisible();
  model.reply('Older reply.');
  await easel.composer.fill('Before');
  await easel.button('Send').click();
  await expect(easel.replies).toContainText('Older reply.');
  const conversation = page.url();
  const { code, link } = await turnOnSync(easel, bucket);
  const [phone, tablet] = [await newDevice(), await newDevice()];
  await join(phone, link);
  await join(tablet, await newLink(easel), 'Tablet');
  for (const device of [phone, tablet]) {
    await device.page.goto(conversation);
    await expect(device.replies).toContainText('Older reply.');
  }
  await tablet.page.context().setOffline(true);
  const second = await easel.newTab();
  await second.page.goto(conversation);
  await look(easel);
  await expect(page.getByRole('list', { name: 'Devices' })).toContainText('Tablet');

  const remove = async () => {
    await easel.button('Remove Phone').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  };
  const folders = async () => new Set((await bucket.names()).map((name) => name.split('/')[1]));
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(/\/batches\//, async (route) => {
    if ((await folders()).size > 1) await held;
    await route.fallback();
  });
  await remove();
  await expect(page.getByRole('progressbar', { name: 'Removal progress' })).toHaveAttribute(
    'aria-valuenow',
    /[1-9]/,
  );
  await page.context().setOffline(true);
  await easel.button('Cancel').click();
  release();
  await expect(page.getByText('The removal of “Phone” is cancelled.')).toBeVisible();
  await page.context().setOffline(false);
  await expect(easel.button('Remove Phone')).toBeVisible();
  expect((await folders()).size).toBe(1);
  await page.context().unrouteAll({ behavior: 'wait' });

  await remove();
  await expect(easel.button('Remove Tablet')).toBeVisible();
  await expect.soft(easel.button('Remove Phone')).toBeHidden();
  model.reply('Newer reply.');
  await second.ask('After');
  await synced(second);
  await look(phone);
  const told = phone.page.getByText('This device was removed.');
  await expect(told.or(phone.page.getByText('Newer reply.'))).toBeVisible();
  await expect(phone.replies).toHaveText([/Older reply\./]);
  await expect(syncStatus(phone)).toHaveText('Sync error');

  const newCode = await page
    .getByRole('dialog', { name: 'Your new recovery code' })
    .getByRole('code')
    .innerText();
  expect(newCode).not.toBe(code);
  await easel.button('Done').click();
  await expect(second.button('Show the code')).toBeHidden();
  await tablet.page.context().setOffline(false);
  await expect(tablet.replies.last()).toContainText('Newer reply.');
  await tablet.button('Show the code').click();
  await expect(tablet.page.getByRole('dialog').getByRole('code')).toHaveText(newCode);

  const heir = await newDevice();
  await fillBucket(heir, bucket.access);
  await heir.page.getByLabel('Recovery code').fill(code);
  await heir.button('Restore and sync').click();
  await expect(heir.page.getByRole('alert')).toContainText('This code was replaced');
  await heir.page.getByLabel('Recovery code').fill(newCode);
  await heir.button('Restore and sync').click();
  await synced(heir);
  const fetched = heir.page.waitForResponse(
    (response) => response.url().includes('/files/') && response.ok(),
  );
  await heir.page.getByRole('switch', { name: 'Keep all files' }).click();
  await fetched;
  await expect(heir.page.getByText('Every file is here')).toBeVisible();

  await join(phone, await newLink(easel));
  await phone.page.goto(conversation);
  await expect(phone.replies.last()).toContainText('Newer reply.');
});

import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Easel } from '../support/browser/easel';
import { expect, fillBucket, join, synced, syncStatus, test, turnOnSync } from '../support/browser/paired';
import { callTools, openCanvas } from '../support/browser/scripts';

test('Test connection names each fault, and the CORS rule that it shows works', async ({
  easel,
  page,
  bucket,
}) => {
  const fault = page.getByRole('alert');
  const check = async (changes: object) => {
    await fillBucket(easel, { ...bucket.access, ...changes });
    await easel.button('Test connection').click();
  };
  await check({ address: 'https://nowhere.invalid' });
  await expect(fault).toContainText('Could not reach nowhere.invalid');

  await check({});
  await expect(fault).toContainText('CORS');
  await bucket.allow(await page.getByRole('figure').locator('pre').innerText());
  await check({});
  await expect(page.getByText('The connection works')).toBeVisible();

  await check({ secretKey: 'wrong' });
  await expect(fault).toContainText('The secret key does not belong');
  await check({ keyId: 'wrong' });
  await expect(fault).toContainText('does not know this access key');
  await easel.button('Turn on sync').click();
  await expect(fault).toContainText('does not know this access key');
  await easel.saved();
  expect(await bucket.names()).toEqual([]);
});

test('two profiles pair, merge what they did offline, and delete together', async ({
  easel,
  page,
  model,
  bucket,
  newDevice,
}) => {
  await callTools(easel, model, openCanvas('plan.md', 'First line\nLast line'));
  const conversation = page.url();
  const { link } = await turnOnSync(easel, bucket);

  const other = await newDevice();
  const contacts: string[] = [];
  other.page.on(
    'request',
    (request) => request.url().startsWith(bucket.access.address) && contacts.push(request.url()),
  );
  await other.page.goto(link);
  await expect(other.page.getByText(bucket.access.bucket)).toBeVisible();
  await expect(other.page).toHaveURL(/#\/pair$/);
  expect(contacts).toEqual([]);
  await other.page.goto('./#/settings/sync');
  await other.page.getByLabel('Pairing link').fill(link);
  await other.button('Continue').click();
  await other.page.getByLabel('Name of this device').fill('Laptop');
  await other.button('Connect').click();
  await expect(page.getByRole('list', { name: 'Devices' })).toContainText('Laptop');

  const edit = async (device: Easel, keys: string, text: string) => {
    await device.page.goto(conversation);
    await expect(device.editor).toContainText('First line');
    await device.page.context().setOffline(true);
    await device.editor.click();
    await device.page.keyboard.press(keys);
    await device.page.keyboard.insertText(text);
    await expect(syncStatus(device)).toHaveText('Sync error');
  };
  await edit(easel, 'Control+Home', 'Desk. ');
  await edit(other, 'Control+End', ' Laptop.');
  for (const device of [easel, other]) await device.page.context().setOffline(false);
  for (const device of [easel, other]) {
    await expect(device.editor).toHaveText('Desk. First lineLast line Laptop.');
    await synced(device);
  }
  for (const name of await bucket.names()) {
    // A batch can be replaced while this reads.
    const stored = `${name} ${await bucket.get(name).catch(() => '')}`;
    expect(stored).not.toMatch(/First line|plan\.md|Laptop|Test conversation/);
  }

  await other.deleteConversation();
  await expect(easel.sidebar.getByRole('link')).toHaveCount(0);
});

test('a recovery code restores everything, a damaged object is repaired, and turning off keeps all', async ({
  easel,
  page,
  model,
  bucket,
  newDevice,
}) => {
  const content = randomBytes(400_000);
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'data.bin', mimeType: 'application/octet-stream', buffer: content });
  await expect(page.getByText('data.bin is neither text nor a picture')).toBeVisible();
  model.reply('Kept for you.');
  await easel.composer.fill('Keep this');
  await easel.button('Send').click();
  await expect(easel.replies).toContainText('Kept for you.');
  const { code, link } = await turnOnSync(easel, bucket);

  // Naming the device restarts sync, so an upload that it cut short can be in the bucket twice.
  for (const batch of (await bucket.names()).filter((name) => name.includes('/batches/')))
    await bucket.put(batch, new Uint8Array((await bucket.get(batch)).subarray(0, -1)));
  const witness = await newDevice();
  await witness.page.goto(link);
  await witness.button('Connect').click();
  await witness.page.getByRole('link', { name: 'Sync error' }).click();
  await expect(witness.page.getByText('changed, swapped or cut short')).toBeVisible();
  await witness.button('Repair').click();
  await witness.page.getByRole('dialog').getByRole('button', { name: 'Repair' }).click();
  await synced(witness);
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(witness.sidebar.getByRole('link')).toHaveCount(1);
  await synced(witness);
  await Promise.all([page.close(), witness.page.close()]);

  const heir = await newDevice();
  await fillBucket(heir, bucket.access);
  await heir.page
    .getByLabel('Recovery code')
    .fill(code.replace(/^./, (first) => (first === '0' ? '1' : '0')));
  await heir.button('Restore and sync').click();
  await expect(heir.page.getByRole('alert')).toContainText('holds nothing for this code');
  await heir.page.getByLabel('Recovery code').fill(code);
  await heir.button('Restore and sync').click();
  await synced(heir);

  await heir.button('Turn off sync').click();
  await heir.button('Turn off').click();
  await heir.saved();
  await heir.page.reload();
  await heir.sidebar.getByRole('link').click();
  await expect(heir.replies).toContainText('Kept for you.');
  await heir.messages.getByRole('button', { name: 'data.bin' }).click();
  const downloading = heir.page.waitForEvent('download');
  await heir.button('Download').first().click();
  expect(readFileSync(await (await downloading).path()).equals(content)).toBe(true);
});

test('one tab syncs for all, another takes over, and a hidden one stops polling', async ({
  easel,
  page,
  model,
  bucket,
  newDevice,
}) => {
  const { link } = await turnOnSync(easel, bucket);
  const other = await newDevice();
  await join(other, link);
  const second = await easel.newTab();
  await synced(second);

  const leads = (device: Easel) =>
    device.page.waitForRequest((request) => request.url().startsWith(bucket.access.address));
  const handedOver = leads(second);
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  });
  await handedOver;
  const fromHidden: string[] = [];
  page.on(
    'request',
    (request) => request.url().startsWith(bucket.access.address) && fromHidden.push(request.url()),
  );

  await second.page.goto('./#/');
  model.reply('From the second tab.');
  await second.ask('Hello');
  await other.sidebar.getByRole('link').click();
  await expect(other.replies).toContainText('From the second tab.');
  expect(fromHidden).toEqual([]);
});

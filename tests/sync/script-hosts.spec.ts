import { mergeTests } from '@playwright/test';
import { expect, join, PHONE, test as paired, turnOnSync } from '../support/browser/paired';
import { callTools, openCanvas, runBash, test as withListeners } from '../support/browser/scripts';

const test = mergeTests(paired, withListeners);

test('a phone is asked about each host that a run on the computer reaches for', async ({
  easel,
  page,
  model,
  bucket,
  newDevice,
  listener,
  otherListener: other,
}) => {
  listener.files.set('/next', `${other.url}/data`);
  other.files.set('/data', 'from the second');
  const code = `curl -Ss "$(curl -Ss ${listener.url}/next)"`;
  await callTools(easel, model, openCanvas('get.sh', code));
  const conversation = page.url();
  const { link } = await turnOnSync(easel, bucket);
  await page.getByRole('switch', { name: 'Allow remote runs' }).click();
  const phone = await newDevice(PHONE);
  await join(phone, link);
  await Promise.all([page.goto(conversation), phone.page.goto(conversation)]);

  const told = callTools(easel, model, runBash(code, { network: true }));
  const card = phone.page.getByRole('region', { name: 'Approval' });
  await expect(card).toContainText(`opens only ${listener.host}`);
  await phone.button('Approve').click();
  await expect(card).toContainText(`It wants to reach ${other.host}`);
  await phone.button('Deny').click();
  expect(await told).toContain(`The request to ${other.host} was blocked`);

  await phone.button('Show get.sh').click();
  await phone.button('Run on Desk').click();
  for (const { host } of [listener, other]) {
    await expect(phone.page.getByText(`get.sh wants to reach ${host}`)).toBeVisible();
    expect(other.connections).toBe(0);
    await phone.button('Allow').click();
  }
  await expect(phone.console).toContainText('from the second');
});

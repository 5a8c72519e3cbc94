import { fillBucket, synced } from '../support/browser/paired';
import { expect, test } from '../support/browser/tour';
import { startLocalTeam } from '../support/local-chat';
import { ACCESS, MemoryBucket } from '../support/memory-bucket';

test('giving and revoking consents', async ({ easel, model, page, tour }) => {
  const ollama = await startLocalTeam(easel);
  ollama.reply('The totals are in. @Coder, please chart them.');
  model.reply('Here is the chart.');
  await easel.send('Sum up my medical bills');
  await tour.look('consent-model', easel.button('Approve'));
  await easel.button('Deny').click();
  await tour.look('consent-denied', easel.button('Continue'));
  await easel.button('Continue').click();
  await easel.button('Approve').click();
  await easel.idle();

  await page.goto('./#/automations');
  await easel.button('New automation').first().click();
  await page.getByRole('textbox', { name: 'Prompt' }).fill('Sum up what changed in the project yesterday.');
  await easel.button('Save').click();
  await expect(easel.button('Run now')).toBeVisible();
  const address = 'https://bucket.test';
  await new MemoryBucket().serve(page.context(), address);
  await fillBucket(easel, { ...ACCESS, address });
  await easel.button('Turn on sync').click();
  await easel.button('Done').click();
  await synced(easel);
  await page.getByRole('switch', { name: 'Allow remote runs' }).click();

  await page.goto('./#/settings/consents');
  await tour.look('settings-consents', 'Paired devices');
  await easel.button(/^Revoke: Sum up what/).click();
  await tour.look('automation-notice', 'waits for your acceptance');
  await page.getByRole('link', { name: 'Show automations' }).click();
  await tour.look('automation-acceptance', easel.button('Accept'));
  await ollama.close();
});

import { Easel, expect, test } from '../support/browser/easel';
import { storedForOffline } from '../support/browser/versions';

test.use({ withServiceWorker: true, onDisk: true });

test('a real model answers on this device with the network off', async ({ page, context, site }) => {
  const easel = new Easel(page);
  await page.goto('./#/connect?preset=device');
  await page.getByLabel('GGUF file').setInputFiles(process.env.LIVE_GGUF!);
  await expect(easel.composer).toBeVisible();
  await storedForOffline(page);
  await site.stop();
  await context.setOffline(true);
  await page.reload();

  await easel.ask('What is the capital of France? Answer in one sentence.');
  console.log(await easel.replies.innerText());
  await expect(easel.replies).toContainText('Paris', { timeout: 1000 });
});

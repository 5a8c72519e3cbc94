import { expect, test } from '../support/browser/easel';
import { fillBucket, synced } from '../support/browser/paired';
import { saveScreenshot } from '../support/browser/screenshot';
import { ACCESS, MemoryBucket } from '../support/memory-bucket';

test('pairing a device', async ({ easel, page }) => {
  const address = 'https://s3.example.com';
  await new MemoryBucket().serve(page.context(), address);
  await page.setViewportSize({ width: 1280, height: 880 });
  await fillBucket(easel, { ...ACCESS, address });
  await easel.button('Turn on sync').click();
  await easel.button('Done').click();
  await synced(easel);
  await easel.button('Pair a device').click();
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  await saveScreenshot(page, 'pairing');
});

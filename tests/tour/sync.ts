import { fillBucket, synced } from '../support/browser/paired';
import { test } from '../support/browser/tour';
import { ACCESS, MemoryBucket } from '../support/memory-bucket';

test('turning on sync', async ({ easel, page, tour }) => {
  const address = 'https://bucket.test';
  await new MemoryBucket().serve(page.context(), address);
  await fillBucket(easel, { ...ACCESS, address });
  await tour.look('sync-setup', easel.button('Turn on sync'));
  await easel.button('Turn on sync').click();
  await tour.look('sync-recovery', easel.button('Done'));
  await easel.button('Done').click();
  await synced(easel);
  await tour.look('settings-sync', easel.button('Pair a device'));
  await easel.button('Pair a device').click();
  await tour.look('pairing', page.getByRole('img', { name: 'QR code' }));
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Easel, expect, test } from '../support/browser/easel';
import { storedForOffline } from '../support/browser/versions';
import { TINY_ANSWER, tinyGguf } from '../support/samples/tiny-gguf';

const GGUF = tinyGguf();
const file = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: 'application/octet-stream' });

test('a download shows its size and licence, then progress, and can be cancelled', async ({ page }) => {
  let whole = false;
  const hub = createServer((_request, response) => {
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-length': GGUF.length });
    if (whole) response.end(GGUF);
    else response.write(GGUF.subarray(0, GGUF.length / 2));
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  const location = `http://127.0.0.1:${(hub.address() as AddressInfo).port}/`;
  await page.route('https://huggingface.co/**', (route) =>
    route.fulfill({ status: 302, headers: { location, 'access-control-allow-origin': '*' } }),
  );
  const easel = new Easel(page);

  await page.goto('./#/connect');
  await page.getByRole('radio', { name: 'Run on this device' }).check();
  await expect(page.getByRole('listitem').filter({ hasText: 'MiniCPM5' })).toContainText(
    '1.6 GB · Apache-2.0',
  );
  await easel.button('Download MiniCPM5 2B').click();
  await expect(page.getByText('50%')).toBeVisible();
  await easel.button('Cancel').click();
  await expect(page.getByRole('progressbar')).toBeHidden();

  await page.getByLabel('GGUF file').setInputFiles(file('notes.gguf', Buffer.from('Not a model')));
  await expect(page.getByRole('alert')).toContainText('notes.gguf is not a GGUF model file');
  await page.getByLabel('GGUF file').setInputFiles(file('half.gguf', GGUF.subarray(0, GGUF.length / 2)));
  await expect(page.getByRole('alert')).toContainText('half.gguf could not be loaded');

  whole = true;
  await easel.button('Download MiniCPM5 2B').click();
  await expect(easel.button('Model: MiniCPM5 2B')).toBeVisible();
  await page.goto('./#/connect?preset=device');
  await expect(page.getByText('stored on this device')).toHaveCount(1);
  hub.close();
});

test.describe('with the network off', () => {
  test.use({ withServiceWorker: true, onDisk: true });

  test('a model from disk answers after a reload, and can be removed', async ({ page, context, site }) => {
    const easel = new Easel(page);
    await page.goto('./#/connect?preset=device');
    await page.getByLabel('GGUF file').setInputFiles(file('tiny.gguf', GGUF));
    await expect(easel.button('Model: tiny')).toBeVisible();
    await storedForOffline(page);
    await site.stop();
    await context.setOffline(true);
    await page.reload();

    await easel.ask('Are you there?');
    await expect(easel.replies).toContainText(TINY_ANSWER);

    await page.goto('./#/connect?preset=device');
    await easel.button('Remove tiny.gguf').click();
    await easel.button('Remove').click();
    await expect(page.getByText('stored on this device')).toBeHidden();
    expect(await page.evaluate(() => caches.has('easel-device-models'))).toBe(false);
  });
});

import type { Page } from '@playwright/test';
import { findProgram, SEAWEED } from '../../scripts/conda.js';
import type { Easel } from '../support/browser/easel';
import { expect, join, synced, test, turnOnSync } from '../support/browser/paired';
import { seedConversations } from '../support/browser/seed';
import { record } from './measure';

/** Counts what a device exchanges with the bucket, but for the one request of each poll, which is timed and not caused. */
function watchTraffic(page: Page, address: string) {
  const traffic = { requests: 0, bytes: 0, lastPolls: 0 };
  page.on('requestfinished', async (request) => {
    if (!request.url().startsWith(address)) return;
    if (new URL(request.url()).searchParams.get('prefix')?.endsWith('/heads/'))
      return void traffic.lastPolls++;
    traffic.lastPolls = 0;
    traffic.requests++;
    const { requestBodySize, responseBodySize } = await request.sizes();
    traffic.bytes += requestBodySize + responseBodySize;
  });
  return traffic;
}

async function quiet(devices: Easel[], watches: { lastPolls: number }[]) {
  for (const watch of watches) watch.lastPolls = 0;
  await expect
    .poll(() => Math.min(...watches.map(({ lastPolls }) => lastPolls)), { timeout: 120_000 })
    .toBeGreaterThan(2);
  for (const device of devices) await synced(device);
}

// `npm run test:sync` installs the server.
if (findProgram(SEAWEED)) {
  const costs: { requests: number; bytes: number }[] = [];

  for (const count of [5, 5000]) {
    test(`syncing one message among ${count} conversations`, async ({
      easel,
      page,
      model,
      bucket,
      newDevice,
    }) => {
      await seedConversations(
        page,
        Array.from({ length: count }, (_, at) => ({ title: `Topic ${at}` })),
      );
      const started = Date.now();
      const { link } = await turnOnSync(easel, bucket);
      const other = await newDevice();
      await join(other, link);
      record(`Sync: set up two devices with ${count} conversations`, (Date.now() - started) / 1000, 's');

      const devices = [easel, other];
      const watches = devices.map((device) => watchTraffic(device.page, bucket.access.address));
      await page.goto('./#/c/seed0');
      await expect(easel.replies).toBeVisible();
      await other.page.goto('./#/settings/sync');
      await other.button('Sync now').click();
      await other.page.goto('./#/c/seed0');
      await expect(other.replies).toBeVisible();
      await quiet(devices, watches);
      for (const watch of watches) Object.assign(watch, { requests: 0, bytes: 0 });

      // Written offline, so that the message and its reply go in one round however the rounds fall.
      await page.route(`${bucket.access.address}/**`, (route) => route.abort());
      model.reply('One new reply.');
      await easel.ask('One new message');
      await page.unrouteAll();
      await page.evaluate(() => dispatchEvent(new Event('online')));
      await expect(other.replies.last()).toContainText('One new reply.', { timeout: 120_000 });
      await quiet(devices, watches);

      const cost = {
        requests: watches[0].requests + watches[1].requests,
        bytes: watches[0].bytes + watches[1].bytes,
      };
      costs.push(cost);
      record(`Sync: one message among ${count} conversations`, cost.requests, 'requests');
      record(`Sync: one message among ${count} conversations, size`, cost.bytes, 'bytes');
      if (costs.length < 2) return;
      record('Sync: requests with 5,000 conversations, against 5', cost.requests / costs[0].requests, '×', {
        atMost: 1,
      });
      record('Sync: bytes with 5,000 conversations, against 5', cost.bytes / costs[0].bytes, '×', {
        atMost: 1.05,
      });
    });
  }
}

import { test } from '@playwright/test';
import { startSite } from '../support/app-server';
import { probe } from '../support/probe/probe';
import { withWebKit } from './driver';

test('no packet leaves a preview, but for the host that is allowed', async () => {
  const site = await startSite();
  await withWebKit((driver) => probe(driver, site.url, { sealed: false })).finally(site.stop);
});

import { test } from '@playwright/test';
import { probeApps } from '../support/probe/apps';
import { probe } from '../support/probe/probe';
import { startSite } from '../support/servers/app-server';
import { withWebKit } from './driver';

// WebKit loads no third `srcdoc` frame inside two others.
const ENGINE = { sealed: false, lacks: /two frames down/ };

test('no packet leaves a preview, but for the host that is allowed', async () => {
  const site = await startSite();
  await withWebKit((driver) => probe(driver, site.url, ENGINE)).finally(site.stop);
});

test('no packet leaves an app or a check', async () => {
  const site = await startSite();
  await withWebKit((driver) => probeApps(driver, site.url, ENGINE)).finally(site.stop);
});

import { test } from '@playwright/test';
import { probe } from '../support/probe/probe';
import { startSite } from '../support/servers/app-server';
import { withWebKit } from './driver';

test('no packet leaves a preview, but for the host that is allowed', async () => {
  const site = await startSite();
  // WebKit loads no third `srcdoc` frame inside two others.
  const engine = { sealed: false, lacks: /two frames down/ };
  await withWebKit((driver) => probe(driver, site.url, engine)).finally(site.stop);
});

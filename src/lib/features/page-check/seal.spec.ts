import { test } from '../../../../tests/support/fixtures';
import { probeApps } from '../../../../tests/support/probe/apps';
import { playwrightDriver } from '../../../../tests/support/probe/driver';

// Chromium opens no connection ahead of need in a private profile.
test.use({ onDisk: async ({ browserName }, use) => use(browserName === 'chromium') });

test('no packet leaves an app or a check', async ({ context, site, browserName, pageErrors }) => {
  await probeApps(playwrightDriver(context), site.url, { sealed: browserName === 'chromium' });
  // The probe's pages are there to be refused.
  for (const tab of context.pages()) await tab.close();
  pageErrors.length = 0;
});

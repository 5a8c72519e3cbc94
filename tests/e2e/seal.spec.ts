import { test } from '../support/fixtures';
import { playwrightDriver } from '../support/probe/driver';
import { probe } from '../support/probe/probe';

// Chromium opens no connection ahead of need in a private profile.
test.use({ onDisk: async ({ browserName }, use) => use(browserName === 'chromium') });

test('no packet leaves a preview, but for the host that is allowed', async ({
  context,
  site,
  browserName,
  pageErrors,
}) => {
  await probe(playwrightDriver(context), site.url, { sealed: browserName === 'chromium' });
  // The probe's pages are there to be refused.
  for (const tab of context.pages()) await tab.close();
  pageErrors.length = 0;
});

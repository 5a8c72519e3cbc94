import type { Page } from '@playwright/test';
import { test } from '../support/fixtures';
import { probe, type Driver } from '../support/probe/probe';

// Chromium opens no connection ahead of need in a private profile.
test.use({ onDisk: async ({ browserName }, use) => use(browserName === 'chromium') });

test('no packet leaves a preview, but for the host that is allowed', async ({
  context,
  site,
  browserName,
  pageErrors,
}) => {
  let page: Page;
  const driver: Driver = {
    async openTab(address) {
      page = await context.newPage();
      await page.goto(address);
    },
    evaluate: (script, argument) => page.evaluate(script, argument),
  };
  await probe(driver, site.url, { sealed: browserName === 'chromium' });
  // The probe's pages are there to be refused.
  for (const tab of context.pages()) await tab.close();
  pageErrors.length = 0;
});

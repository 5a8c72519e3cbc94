import type { Page } from '@playwright/test';

/**
 * Stops a page's script while it keeps its locks, as browsers do to hidden tabs. Resolves to what lets it go on.
 * Chromium's own freezing passes over a page that a test drives, so the debugger holds it. One thing differs:
 * messages from other tabs are dropped meanwhile, where a frozen page gets them when it goes on.
 */
export async function freeze(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Debugger.enable');
  const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
  const holding = devtools.send('Runtime.evaluate', { expression: 'debugger' });
  await paused;
  return async () => {
    await devtools.send('Debugger.resume');
    await holding;
  };
}

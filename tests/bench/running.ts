import type { Page } from '@playwright/test';
import { START } from '../support/browser/scripts';

/** Presses Run and gives the milliseconds until the script's output is in the console. */
export async function timeRun(page: Page) {
  const run = page.getByRole('button', { name: 'Run', exact: true });
  const ms = await run.evaluate((button: HTMLElement) => {
    const output = () => document.querySelector('[role="log"] [data-stream="stdout"]');
    const earlier = output();
    const start = performance.now();
    button.click();
    return new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (!output() || output() === earlier) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(document.body, { subtree: true, childList: true });
    });
  });
  await run.waitFor(START);
  return ms;
}

/** Waits until a spare Python has started since the marks were last cleared. */
export async function spareIsReady(page: Page) {
  await page.waitForFunction(() => performance.getEntriesByName('python-spare-ready').length > 0, null, {
    ...START,
    polling: 100,
  });
}

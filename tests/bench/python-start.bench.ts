import type { Page } from '@playwright/test';
import { expect } from '../support/easel';
import { callTools, openCanvas, START, test } from '../support/scripts';
import { median, record } from './measure';

const ROUNDS = 3;

/** Presses Run and gives the milliseconds until the script's output is in the console. */
async function timeRun(page: Page) {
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
  await expect(run).toBeVisible(START);
  return ms;
}

test('Python start', async ({ easel, model, page }) => {
  await callTools(easel, model, openCanvas('hello.py', 'print("hello")'));
  const cold = [];
  const warm = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.waitForFunction(
      () => performance.getEntriesByName('python-spare-ready').length > 0,
      undefined,
      START,
    );
    await page.evaluate(() => performance.clearMarks());
    warm.push(await timeRun(page));
    // The next spare has only just been asked for, so this run waits for a whole start.
    cold.push(await timeRun(page));
  }
  record(`First output from a cold start, median of ${ROUNDS}`, median(cold), 'ms');
  record(`First output with a warm spare, median of ${ROUNDS}`, median(warm), 'ms');
  record('Sooner by', median(cold) / median(warm), 'times', { atLeast: 30 });
});

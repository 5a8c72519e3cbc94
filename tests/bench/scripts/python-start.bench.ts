import { callTools, openCanvas, test } from '../../support/browser/scripts';
import { median, record } from '../measure';
import { spareIsReady, timeRun } from '../running';

const ROUNDS = 3;

test('Python start', async ({ easel, model, page }) => {
  await callTools(easel, model, openCanvas('hello.py', 'print("hello")'));
  const cold = [];
  const warm = [];
  for (let round = 0; round < ROUNDS; round++) {
    await spareIsReady(page);
    await page.evaluate(() => performance.clearMarks());
    warm.push(await timeRun(page));
    // The next spare has only just been asked for, so this run waits for a whole start.
    cold.push(await timeRun(page));
  }
  record(`First output from a cold start, median of ${ROUNDS}`, median(cold), 'ms');
  record(`First output with a warm spare, median of ${ROUNDS}`, median(warm), 'ms');
  record('Sooner by', median(cold) / median(warm), 'times', { atLeast: 30 });
});

import { Easel, expect, test } from '../support/browser/easel';

const { LIVE_ADDRESS = '', LIVE_MODEL = '', LIVE_KEY = '' } = process.env;

test('a real server streams a reply, fills the meter and compacts', async ({ page }) => {
  const easel = new Easel(page);
  await page.goto(`./#/connect?${new URLSearchParams({ baseUrl: LIVE_ADDRESS, model: LIVE_MODEL })}`);
  await page.getByLabel('API key').fill(LIVE_KEY);
  await easel.button('Connect').click();

  // Enough to be worth a summary.
  const notes = 'We travel by train in May, and stay for a week. '.repeat(40);
  await easel.send(`${notes}What is the capital of France? Answer in one sentence.`);
  await expect(easel.replies).toContainText(/\w+ \w+/);
  await easel.idle();
  await expect(easel.replies).toContainText('Paris');
  await expect(page.getByRole('alert')).toHaveCount(0);
  console.log(await easel.replies.innerText());

  const meter = easel.button('Context usage');
  await expect(meter).toHaveText(/^\s*\d+%/);
  await easel.ask('/compact');
  await expect(easel.button('Context compacted')).toBeVisible({ timeout: 5000 });
  await easel.ask('What is the capital of Italy? Answer in one sentence.');
  await expect(easel.replies).toHaveCount(2);
  console.log(await easel.replies.last().innerText(), await meter.innerText());

  await easel.saved();
  await page.reload();
  await expect(easel.replies.first()).toContainText('Paris');
});

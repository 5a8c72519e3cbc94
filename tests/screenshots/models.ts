import { expect, test } from '../support/fixtures';
import { saveScreenshot } from '../support/screenshot';

test('the connection form', async ({ page }) => {
  await page.setViewportSize({ width: 1000, height: 720 });
  await page.goto('./#/connect?preset=openrouter');
  await expect(page.getByLabel('API key')).toBeVisible();
  await saveScreenshot(page.getByRole('main'), 'connect');
});

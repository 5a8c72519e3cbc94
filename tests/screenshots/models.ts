import { saveScreenshot } from '../support/browser/screenshot';
import { expect, test } from '../support/fixtures';

test('the connection form', async ({ page }) => {
  await page.setViewportSize({ width: 1000, height: 720 });
  await page.goto('./#/connect?preset=openrouter');
  await expect(page.getByLabel('API key')).toBeVisible();
  await saveScreenshot(page.getByRole('main'), 'connect');
});

import { test } from '../support/fixtures';
import { saveScreenshot } from '../support/screenshot';

test('the first screen', async ({ page }) => {
  await page.goto('./', { waitUntil: 'networkidle' });
  await saveScreenshot(page, 'first-screen');
});

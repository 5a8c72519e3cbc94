import { expect, test } from '../support/fixtures';

test('the build opens', async ({ page }) => {
  await page.goto('./');
  await expect(page).toHaveTitle(/Easel/);
});

import { saveScreenshot } from '../support/browser/screenshot';
import { seedConversations } from '../support/browser/seed';
import { sidebarOf } from '../support/browser/sidebar';
import { expect, test } from '../support/fixtures';

test('the sidebar and the palette', async ({ page }) => {
  await page.setViewportSize({ width: 1000, height: 620 });
  await seedConversations(page, [
    { title: 'SQL window functions', pinned: true, daysAgo: 20 },
    { title: 'Expense report', tags: ['work'] },
    { title: 'Release notes', tags: ['docs', 'publishing', 'work'] },
    { title: 'Rename photos by date', daysAgo: 1 },
    { title: 'Cover letter', daysAgo: 1, archived: true },
    { title: 'Regex for invoice numbers', daysAgo: 4 },
  ]);
  const { card, filter } = sidebarOf(page);
  await filter('Tags');
  await filter('Show archived');
  await card('Release notes').getByRole('button', { name: 'Options' }).click();
  await saveScreenshot(page, 'organising');

  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('listbox')).toBeVisible();
  await saveScreenshot(page, 'palette');
});

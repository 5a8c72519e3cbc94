import { saveScreenshot } from '../support/browser/screenshot';
import { seedConversations } from '../support/browser/seed';
import { expect, test } from '../support/fixtures';

test('search results', async ({ page }) => {
  await page.setViewportSize({ width: 1000, height: 620 });
  await seedConversations(page, [
    {
      title: 'Expense report',
      tags: ['work'],
      history: [
        'Which invoices from the café are still unpaid?',
        'Two are open. The older invoice is from March, and the other falls due at the end of this week.',
      ],
    },
    { title: 'Regex for invoice numbers', daysAgo: 4 },
    { title: 'Cover letter', daysAgo: 9, archived: true, history: ['Mention that I automated invoicing.'] },
  ]);
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox').fill('invoic');
  await expect(page.locator('mark')).toHaveCount(4);
  await saveScreenshot(page, 'search');
});

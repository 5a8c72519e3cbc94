import { expect, test } from '../support/browser/easel';
import { filesDrawer, privateDisk } from '../support/browser/files';
import { saveScreenshot } from '../support/browser/screenshot';
import { asksForTitle } from '../support/servers/model-server';

const SUMMARY = `# Expenses in 2025

Rent is the largest cost, and travel grew the most.

| Category | Total | Change |
| --- | --: | --: |
| Rent | 14,400 | +3% |
| Travel | 3,120 | +41% |
| Books | 480 | −12% |
`;

test('the Files drawer', async ({ easel, model, page }) => {
  const files = filesDrawer(page);
  const disk = await privateDisk(page);
  await page.reload();
  await disk.write('data/expenses.csv', `category,amount\n${'Rent,1200\n'.repeat(412)}`);
  await disk.write('data/rates.json', '{"EUR": 1.08}');
  await disk.write('report.py', 'import csv\n'.repeat(60));
  model.when(asksForTitle, 'Expense report');
  model.reply({ toolCalls: [{ name: 'write_file', arguments: { path: 'summary.md', content: SUMMARY } }] });
  model.reply('The summary is in [summary.md](summary.md).');
  await easel.ask('Summarise the year’s expenses on one page.');
  await files.open();
  await files.button('Link a folder').click();
  await easel.button('Link folder').click();
  await expect(files.button('Folder actions')).toBeVisible();
  await saveScreenshot(page, 'files');
});

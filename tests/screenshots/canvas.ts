import { expect, test } from '../support/browser/easel';
import { saveScreenshot } from '../support/browser/screenshot';
import { START } from '../support/browser/scripts';
import { seedConversations } from '../support/browser/seed';
import { file } from '../support/samples/documents';
import { EXPENSES, FINDINGS } from '../support/samples/expenses';
import { asksForTitle, call } from '../support/servers/model-server';

const SCRIPT = `import csv
from collections import defaultdict


def totals(path: str) -> dict[str, float]:
    """Sum the amounts of each category."""
    sums = defaultdict(float)
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            sums[row["category"]] += float(row["amount"])
    return sums


for name, total in sorted(totals("expenses.csv").items()):
    print(f"{name:12}{total:10.2f}")
`;

const EDIT = {
  old_text: 'sums[row["category"]] += float(row["amount"])',
  new_text: 'amount = row["amount"].replace(",", ".")\n            sums[row["category"]] += float(amount)',
};

test('the canvas and its revisions', async ({ easel, model, page }) => {
  await page.setViewportSize({ width: 1440, height: 800 });
  // As in a browser that has agreed to keep the data, which a headless one never does.
  await page.addInitScript(() => void (StorageManager.prototype.persisted = async () => true));
  await seedConversations(page, [
    { title: 'SQL window functions', pinned: true, daysAgo: 3 },
    { title: 'Release notes' },
    { title: 'Rename photos by date', daysAgo: 1 },
    { title: 'Cover letter', daysAgo: 1 },
  ]);
  model.when(asksForTitle, 'Expense report');
  model.reply(
    call('open_canvas', { filename: 'report.py', content: SCRIPT }),
    call('run_code', { language: 'python', path: 'report.py' }),
    call('edit_canvas', { edits: [EDIT] }),
    call('run_code', { language: 'python', path: 'report.py' }),
    `One amount has a decimal comma, so the script now reads both forms. ${FINDINGS}`,
  );
  const table = file('expenses.csv', `${EXPENSES}12,Gifts,"12,50"\n`);
  await page.locator('input[type=file]').setInputFiles(table);
  await expect(page.getByText('61 rows')).toBeVisible();
  await easel.send('Where did my money go this year?');
  await expect(easel.replies).toContainText('58%', START);
  await easel.idle();
  await easel.button('Run').click();
  await expect(easel.console).toContainText('Exit status 0', START);
  await expect(easel.editor.getByRole('insertion')).toHaveCount(1);
  await page.mouse.move(0, 0);
  await saveScreenshot(page, 'canvas');

  await easel.button('Hide output').click();
  await easel.button('Revisions').click();
  await expect(page.locator('.cm-deletedChunk')).toBeVisible();
  await saveScreenshot(page.getByRole('region', { name: 'Canvas pane' }), 'canvas-revisions');
});

import { expect, test } from '../support/easel';
import { saveScreenshot } from '../support/screenshot';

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
  await page.setViewportSize({ width: 1440, height: 760 });
  model.reply(
    { toolCalls: [{ name: 'open_canvas', arguments: { filename: 'report.py', content: SCRIPT } }] },
    'The script adds up each category of `expenses.csv`.',
    { toolCalls: [{ name: 'edit_canvas', arguments: { edits: [EDIT] } }] },
    'It now reads `12,50` as well as `12.50`.',
  );
  await easel.ask('Total my expenses by category.');
  await easel.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText('print("Done")\n');
  await easel.ask('Some amounts use a decimal comma.');
  await expect(easel.editor.locator('.cm-written')).toHaveCount(2);
  await saveScreenshot(page, 'canvas');

  await easel.button('Revisions').click();
  await expect(page.locator('.cm-deletedChunk')).toBeVisible();
  await saveScreenshot(page.getByRole('region', { name: 'Canvas pane' }), 'canvas-revisions');
});

import { expect, test, type Easel } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { tableGrid } from '../../../../tests/support/browser/grid';
import { ordersWorkbook } from '../../../../tests/support/samples/workbooks';

async function convert(easel: Easel, format: string) {
  await easel.button('Convert…').click();
  await easel.page.getByRole('menuitem', { name: format }).click();
}

test('a Shift-JIS table and a workbook are converted, and a long conversion can be cancelled', async ({
  easel,
  model,
  page,
}) => {
  const [files, table] = [filesDrawer(page), tableGrid(page)];
  await files.open();
  await files.upload({
    'towns.csv': Buffer.from(`8e8196bc2c8f5a8f8a0a${'8e52936391be98592c938c8b9e93730a'.repeat(20)}`, 'hex'),
    'orders.xlsx': Buffer.from(await ordersWorkbook()),
    'old.xlsx': Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex'),
  });
  await files.close();
  model.reply('[towns](towns.csv), [orders](orders.xlsx), [old](old.xlsx)');
  await easel.ask('List the files');

  await easel.button('old').click();
  await expect(page.getByText('It is in an old Office format')).toBeVisible();
  await expect(easel.button('Convert…')).toBeHidden();

  await easel.button('towns').click();
  await convert(easel, 'Excel');
  await expect(easel.button('towns.xlsx, Canvas history')).toBeVisible();
  await easel.button('Convert…').click();
  await page.getByRole('menuitem', { name: 'YAML' }).dblclick();
  await expect(easel.editor).toContainText('住所: 東京都');
  // The result is a new file, so there is nothing in it to undo.
  await easel.editor.press('ControlOrMeta+z');
  await expect(easel.editor).toContainText('住所: 東京都');
  await files.open();
  await expect(files.drawer.getByRole('button', { name: /^Actions for towns.*\.yaml$/ })).toHaveCount(1);
  await files.close();

  await easel.button('orders').click();
  await easel.button('Full screen').click();
  await table.header('Count').click();
  await convert(easel, 'JSON');
  // The second click lands on the grid, once the dialog has gone.
  await easel.button('Cancel').dblclick({ delay: 50 });
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(table.header('Count')).toHaveAttribute('aria-selected', 'true');
  await page.getByRole('button', { name: /full screen/i }).click();
  await convert(easel, 'JSON');
  await easel.button('Convert').click();
  await easel.button('Show notes').click();
  await expect(page.getByRole('dialog')).toContainText('The last row, "Total", became a record');
  await page.keyboard.press('Escape');

  await easel.button('orders').click();
  await convert(easel, 'JSON');
  await page.getByLabel('Sheet', { exact: true }).selectOption('Rates (hidden)');
  await easel.button('Convert').click();
  await expect(easel.editor).toContainText('"Rate": 0.195');

  // A worker that never answers stands for a conversion that takes long.
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  const started = page.waitForEvent('worker');
  await convert(easel, 'CSV');
  const stopped = (await started).waitForEvent('close');
  const dialog = page.getByRole('dialog', { name: 'Converting orders-Rates.json to CSV' });
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await stopped;
  await expect(dialog).toBeHidden();
  await expect(easel.button('orders-Rates.json, Canvas history')).toBeVisible();
});

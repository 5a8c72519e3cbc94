import { expect, test } from '../support/browser/easel';
import { filesDrawer } from '../support/browser/files';
import { measure, record, settle } from './measure';

const BYTES = 4_000_000;

function table() {
  let text = 'id,name,city,day,amount\n';
  for (let row = 1; text.length < BYTES; row++)
    text += `${row},Customer ${row},Town ${row % 500},2024-03-${10 + (row % 20)},${(row % 9973) / 4}\n`;
  return text;
}

test('Converting 4 MB of data', async ({ easel, model, page }) => {
  const files = filesDrawer(page);
  await files.open();
  await files.upload({ 'sales.csv': table() });
  await files.close();
  model.reply('[sales](sales.csv)');
  await easel.ask('List the files');

  async function convert(from: string, format: string, path: string) {
    await easel.button('Convert…').click();
    await expect(page.getByRole('menu')).toBeVisible();
    await settle(page);
    const { wallMs, longestTaskMs } = await measure(page, async () => {
      await page.getByRole('menuitem', { name: format }).click();
      // A failing `expect` snapshots the whole page, which would count as a long task.
      await page.waitForFunction(
        (label) => document.querySelector(`[aria-label="${label}"]`),
        `${path}, Canvas history`,
        {
          polling: 100,
          timeout: 120_000,
        },
      );
    });
    record(`${from} to ${format}`, wallMs, 'ms');
    record(`${from} to ${format}, longest task`, longestTaskMs, 'ms', { atMost: 100 });
  }

  await easel.button('sales').click();
  await convert('CSV', 'Excel', 'sales.xlsx');
  await convert('Excel', 'JSON', 'sales.json');
  await easel.button('sales').click();
  await convert('CSV', 'YAML', 'sales.yaml');
});

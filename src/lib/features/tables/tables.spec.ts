import { readFile } from 'node:fs/promises';
import { writeXlsx } from '$lib/workspace/formats/xlsx/write';
import { violationsOn } from '../../../../tests/support/browser/accessibility';
import { expect, test } from '../../../../tests/support/browser/easel';
import { filesDrawer } from '../../../../tests/support/browser/files';
import { tableGrid } from '../../../../tests/support/browser/grid';
import { gate } from '../../../../tests/support/servers/model-server';

const PRICES = '\uFEFFPrice list\r\n\r\nitem;price\r\n"Tea";1.234,50\r\nMilk;99\r\n=Jam;0,25\r\n';

test('a CSV is sorted, summed, filtered, copied and edited, also while the agent changes it', async ({
  easel,
  model,
  page,
  context,
}) => {
  const [files, table] = [filesDrawer(page), tableGrid(page)];
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await files.open();
  await files.upload({ 'prices.csv': PRICES });
  await files.view('prices.csv');
  await files.close();

  await table.sort('price');
  await expect(table.column(0)).toHaveText(['=Jam', 'Milk', 'Tea']);
  await table.header('price').click();
  await expect(table.selection).toHaveText('Sum 1,333.75 Count 3');
  await easel.button('Filter rows').click();
  await page.getByRole('textbox', { name: 'Value' }).fill('50');
  await page.keyboard.press('Enter');
  await expect(table.selection).toHaveText('Sum 1,333.50 Count 2');
  expect(await violationsOn(page)).toEqual([]);
  await easel.button('Remove the filter price is at least 50').click();

  await table.cell('=Jam').click();
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('ControlOrMeta+c');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("'=Jam\t0,25");

  await table.cell('99').click();
  await page.keyboard.type('5\n');
  await expect(table.column(1)).toHaveText(['0,25', '5', '1.234,50']);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(table.column(1)).toHaveText(['0,25', '99', '1.234,50']);

  const paste = async (text: string) => {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.keyboard.press('ControlOrMeta+v');
  };
  await table.cell('99').click();
  await paste('21\r\n');
  await expect(table.column(1)).toHaveText(['0,25', '21', '1.234,50']);
  await easel.button('Undo cell edit').click();
  await table.cell('Milk').click();
  await paste('Rice\t1\r\nSalt\t2\r\n');
  await expect(table.grid.getByRole('gridcell')).toHaveText(['=Jam', '0,25', 'Rice', '1', 'Salt', '2']);
  await paste('a\tb\tc\r\n');
  await expect(page.getByText('Nothing was pasted: the cells take 3 columns')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(table.column(0)).toHaveText(['=Jam', 'Milk', 'Tea']);

  const typing = gate();
  const edits = [{ old_text: 'item;price', new_text: 'item;price\nOil;7' }];
  model.reply(
    {
      text: ['Adding ', typing, 'it.'],
      toolCalls: [{ name: 'edit_file', arguments: { path: 'prices.csv', edits } }],
    },
    'Added.',
  );
  await table.cell('Milk').click();
  await easel.send('Add oil');
  await table.cell('Tea').dblclick();
  await page.keyboard.type('; "green"');
  typing.release();
  await expect(easel.replies.last()).toContainText('Added.');
  expect(JSON.stringify(model.requests[0])).toContain('item: Milk');
  await page.keyboard.press('Enter');
  await expect(table.column(0)).toHaveText(['=Jam', 'Oil', 'Milk', 'Tea; "green"']);

  const download = page.waitForEvent('download');
  await easel.button('Download').click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe(
    PRICES.replace('"Tea"', 'Oil;7\r\n"Tea; ""green"""'),
  );
});

test('a workbook has sheets, and a table taller than the browser allows is drawn in part', async ({
  page,
}) => {
  const [files, table] = [filesDrawer(page), tableGrid(page)];
  const price = (number: number) => ({ number, format: '$#,##0.00' });
  await page.goto('./');
  await files.open();
  await files.upload({
    'book.xlsx': writeXlsx([
      {
        name: 'Notes',
        header: 0,
        rows: [
          ['day', 'id'],
          ['2026-03-14 08:00:00', '3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab-2026-000417'],
        ],
      },
      {
        name: 'Orders',
        header: 0,
        rows: [
          ['item', 'price'],
          ['Tea', price(1200)],
          ['Jam', price(0.5)],
        ],
      },
    ]),
    'tall.csv': Buffer.from(`Größe;Zahl\n${'a;1\n'.repeat(1_300_000)}Köln;2\n`, 'latin1'),
  });

  await files.view('book.xlsx');
  await expect(table.column(0)).toHaveText(['2026-03-14 08:00:00']);
  const isCut = (cells: Element[]) => cells.map((cell) => cell.scrollWidth > cell.clientWidth);
  expect(await table.grid.getByRole('gridcell').evaluateAll(isCut)).toEqual([false, false]);
  await page.getByRole('tab', { name: 'Orders' }).click();
  await table.sort('price');
  await expect(table.column(1)).toHaveText(['$0.50', '$1,200.00']);
  await table.header('price').click();
  await expect(table.selection).toHaveText('Sum $1,200.50 Count 2');

  await files.view('tall.csv');
  await expect(table.grid).toHaveAttribute('aria-rowcount', '1300002');
  await table.header('Größe').click();
  await page.keyboard.press('ControlOrMeta+ArrowDown');
  await expect(table.cell('Köln')).toBeInViewport({ ratio: 0.9 });
  expect(await table.grid.getByRole('row').count()).toBeLessThan(60);
  await page.getByRole('textbox', { name: 'Find' }).fill('zahl');
  await expect(table.header('Zahl')).toHaveAttribute('aria-selected', 'true');
});

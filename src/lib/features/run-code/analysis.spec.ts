/** An analyst's whole job: messy data goes in, a script joins it, and the result is checked without leaving the tab. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WHEEL_FOLDER } from '../../../../scripts/wheels.js';
import { expect } from '../../../../tests/support/browser/easel';
import { attach } from '../../../../tests/support/browser/files';
import { tableGrid } from '../../../../tests/support/browser/grid';
import { callTools, runPython, setPackageAddress, test } from '../../../../tests/support/browser/scripts';
import { file } from '../../../../tests/support/samples/documents';
import { sheetData, workbookOf } from '../../../../tests/support/samples/workbooks';
import { lastText } from '../../../../tests/support/servers/model-server';

const ORDERS =
  'Orders, March\r\n\r\nsku;town;kilos\r\n007;Orléans;2,5\r\n012;Nîmes;10\r\n007;Besançon;1.200,5\r\n031;Sète;0,25\r\n';

const JOIN = `import csv, openpyxl, xlsxwriter
prices = dict(list(openpyxl.load_workbook("prices.xlsx")["Prices"].values)[1:])
orders = list(csv.reader(open("orders.csv", encoding="cp1252"), delimiter=";"))[3:]
with xlsxwriter.Workbook("joined.xlsx") as book:
    sheet, money = book.add_worksheet("Joined"), book.add_format({"num_format": "#,##0.00"})
    sheet.write_row(0, 0, ["sku", "town", "amount"])
    for row, (sku, town, kilos) in enumerate(orders, 1):
        sheet.write_row(row, 0, [sku, town])
        sheet.write(row, 2, float(kilos.replace(".", "").replace(",", ".")) * prices[sku], money)`;

test('a CSV and a workbook are joined by a script, whose workbook opens from its card with the right total', async ({
  easel,
  model,
  page,
  listener,
}) => {
  test.setTimeout(180_000);
  for (const wheel of readdirSync(WHEEL_FOLDER))
    listener.files.set(`/${wheel}`, readFileSync(join(WHEEL_FOLDER, wheel)));
  await setPackageAddress(easel, listener.url);
  const prices = sheetData(['sku', 'price'], ['007', 4], ['012', 9.5], ['031', 30]);
  await attach(
    page,
    file('orders.csv', Buffer.from(ORDERS, 'latin1')),
    file('prices.xlsx', await workbookOf({ sheets: [{ name: 'Prices', xml: prices }] })),
  );
  await expect(page.getByRole('list', { name: 'Attachments' })).toContainText('4 rows');

  expect(await callTools(easel, model, runPython(JOIN))).toContain('joined.xlsx (new)');
  expect(lastText(model.requests[0])).toMatch(/007;Besançon;1\.200,5.*\| 012 \| 9\.5 \|/s);

  await easel.button('Show joined.xlsx').click();
  const table = tableGrid(page);
  await table.sort('amount');
  await expect(table.column(1)).toHaveText(['Sète', 'Orléans', 'Nîmes', 'Besançon']);
  await expect(table.column(0)).toHaveText(['031', '007', '012', '007']);
  await table.header('amount').click();
  await expect(table.selection).toHaveText('Sum 4,914.50 Count 4');
});

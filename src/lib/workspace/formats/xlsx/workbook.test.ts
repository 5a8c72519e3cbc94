import { expect, test } from 'vitest';
import {
  sheetData,
  styled,
  workbookOf,
  type SampleWorkbook,
} from '../../../../../tests/support/samples/workbooks';
import { zipOf } from '../../../../../tests/support/samples/zip';
import { openWorkbook } from './workbook';

type Options = Partial<SampleWorkbook> & { locale?: string };

async function readSheet(xml: string, { locale, ...options }: Options = {}) {
  const { sheets } = await openWorkbook(
    await workbookOf({ sheets: [{ name: 'One', xml }], ...options }),
    locale,
  );
  return sheets[0].read();
}

const readCell = async (cell: string, options?: Options) =>
  (await readSheet(sheetData([cell]), options)).rows[0].cells[0];

test.each([
  [0, 0.1 + 0.2, '0.3'],
  [0, 4006381333931, '4006381333931'],
  [0, '9007199254740993', '9007199254740993'],
  [4, -1234.565, '-1,234.57'],
  [10, 0.125, '12.50%'],
  [14, 45352, '3/1/2024'],
  [14, 59, '2/28/1900'],
  [46, 1.5, '36:00:00'],
  ['h:mm', -0.25, '-6:00'],
  ['hh:mm:ss.000000', 0.5, '12:00:00.000'],
  ['00000', 501, '00501'],
  ['[$€-407] #,##0.00;[Red](#,##0.00)', -5, '(5.00)'],
  ['[$-407]d. mmmm yyyy', 45352, '1. März 2024'],
  ['"unclosed', 12.5, '12.5'],
])('the format %j shows %j as %j', async (format, value, text) => {
  expect(await readCell(styled(1, value), { formats: [format] })).toMatchObject({
    text,
    number: Number(value),
  });
});

test('a workbook that counts from 1904 shows the same days and durations', async () => {
  const { rows } = await readSheet(sheetData([styled(1, 43890), styled(2, 1.5)]), {
    formats: [14, 46],
    date1904: true,
  });
  expect(rows[0].cells.map(({ text }) => text)).toEqual(['3/1/2024', '36:00:00']);
});

test("the default date format follows the reader's locale", async () => {
  expect((await readCell(styled(1, 45352), { formats: [14], locale: 'en-GB' })).text).toBe('01/03/2024');
});

test.each([
  ['<c t="b"><v>0</v></c>', 'boolean', 'FALSE'],
  ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', 'error', '#DIV/0!'],
  ['<c t="d" s="1"><v>2024-03-01T00:00:00Z</v></c>', 'date', '3/1/2024'],
  ['a_x000D__x005F_x0041_', 'text', 'a\r_x0041_'],
  ['<c t="inlineStr"><is><t>東京</t><rPh><t>トウキョウ</t></rPh></is></c>', 'text', '東京'],
  [
    '<c t="inlineStr"><is><r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r></is></c>',
    'text',
    '10⁶',
  ],
  ['<c><f>SUM(B1:B2)</f><v/></c>', 'uncalculated', '=SUM(B1:B2) (not calculated)'],
  ['<c t="str"><f>_xlfn.CONCAT(B1)</f></c>', 'uncalculated', '=CONCAT(B1) (not calculated)'],
  ['<c t="str"><f>""</f><v></v></c>', 'text', ''],
  ['<c><f>B1</f><v>0</v></c>', 'number', '0'],
])('the cell %s is of the kind %s and shows %j', async (cell, kind, text) => {
  expect(await readCell(cell, { formats: [14] })).toMatchObject({ kind, text });
});

test('the zeros that a library stores for formulas are not taken for results', async () => {
  const xml = sheetData(
    ['<c><f t="array" ref="A1:A2">C1:C2*2</f><v>0</v></c>', 0, '<c><f>1+1</f><v>2</v></c>'],
    [0],
    [0],
  );
  const { rows } = await readSheet(xml, { fullCalcOnLoad: true });
  expect(rows.map(({ cells }) => cells.map(({ kind }) => kind))).toEqual([
    ['uncalculated', 'number', 'number'],
    ['uncalculated'],
    ['number'],
  ]);
});

test('a shared formula moves only its relative references', async () => {
  const formula = (cell: string, column: string, row: number) =>
    `LOG10(${cell})+$A$1+$A${row}+SUM(${column}:${column},${row}:${row})+'Q1'!${cell}&"A1"&Tax[B2]`;
  const first = `<c><f t="shared" si="0">${formula('Z1', 'B', 1).replaceAll('&', '&amp;')}</f></c>`;
  const { rows } = await readSheet(sheetData([first], ['<c/>', '<c><f t="shared" si="0"/></c>']));
  expect(rows[1].cells[0].formula).toBe(formula('AA2', 'C', 2));
});

test('only cells that hold something are kept, in order, whatever the prefix of their elements', async () => {
  const xml = `<cols><col min="2" max="16384" width="30" hidden="1"/></cols><sheetData>
    <row r="1048576"><c r="XFD1048576"><v>3</v></c></row>
    <row r="2"><c r="C2"><v>1</v></c><c><v>2</v></c><c s="0"/></row></sheetData>`;
  const rewrite = (plain: string) => plain.replace(/<(\/?)/g, '<$1x:').replace('xmlns=', 'xmlns:x=');
  expect(await readSheet(xml, { rewrite })).toMatchObject({
    rows: [
      { index: 1, cells: [{ column: 2 }, { column: 3 }] },
      { index: 1_048_575, cells: [{ column: 16_383 }] },
    ],
    rowCount: 1_048_576,
    columnCount: 16_384,
    columns: [{ first: 1, last: 16_383, width: 30, hidden: true }],
  });
});

test('a workbook with macros is read like any other', async () => {
  const types = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType="application/vnd.ms-excel.sheet.macroEnabled.main+xml"/></Types>`;
  const { rows } = await readSheet(sheetData(['Tea', 3]), {
    related: [['vbaProject', 'vbaProject.bin']],
    parts: { '[Content_Types].xml': types, 'xl/vbaProject.bin': 'macros' },
  });
  expect(rows[0].cells.map(({ text }) => text)).toEqual(['Tea', '3']);
});

test('a damaged or oversized workbook is refused with the cause', async () => {
  await expect(readCell('<c t="s"><v>7</v></c>')).rejects.toThrow('the text of a cell is missing');
  await expect(readCell('<c r="A1048576"/></row><row><c><v>1</v></c>')).rejects.toThrow('outside its sheet');
  await expect(readSheet('<sheetData><row>')).rejects.toThrow('not valid XML');
  await expect(openWorkbook(await zipOf({ 'a.txt': 'a' }))).rejects.toThrow('not an Excel workbook');

  const repeated = sheetData(Array<string>(2000).fill('<c t="s"><v>0</v></c>'));
  const strings = [`<t>${'a'.repeat(30_000)}</t>`];
  await expect(readSheet(repeated, { strings })).rejects.toThrow('limit of 50,000,000 characters');

  // The size that the zip's directory declares for the sheet is enough to refuse it.
  const large = Buffer.from(await workbookOf({ sheets: [{ name: 'One', xml: '' }] }));
  large.writeUInt32LE(101 * 2 ** 20, large.lastIndexOf('xl/sheet0.xml') - 22);
  await expect(openWorkbook(new Uint8Array(large))).rejects.toThrow('limit of 100 MB');
});

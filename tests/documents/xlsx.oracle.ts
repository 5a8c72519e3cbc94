import { expect, test } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { convertFile } from '$lib/workspace/formats/data/convert-file';
import { readXlsx } from '$lib/workspace/formats/xlsx/read';
import { openWorkbook } from '$lib/workspace/formats/xlsx/workbook';
import { ordersWorkbook, sheetData, styled, workbookOf } from '../support/samples/workbooks';
import { libreOffice, popplerText } from './programs';

/** Tab-separated UTF-8 with each value as it is shown. Text is in quotes, and nothing else is. */
const AS_SHOWN = 'csv:Text - txt - csv (StarCalc):9,34,76,1,,1033,true,true,true';

const FORMATS = [
  ...[0, 1, 2, 3, 4, 9, 10, 11, 12, 13, 15, 16, 17, 18, 19, 21, 37, 38, 39, 40, 45, 46, 49],
  ...['yyyy-mm-dd hh:mm:ss', 'dddd, d mmmm yyyy', '[$-407]d. mmmm yyyy', '"$"#,##0.00', '[$£-809]#,##0.00'],
  ...['#,##0,"K"', '000000', '0.0 "kg"', '[&gt;1000]"many";"few"', '_("$"* #,##0.00_);_("$"* (#,##0.00)'],
];

function formatsWorkbook(date1904: boolean) {
  const rows = FORMATS.map((_, at) => [100.25, 1234.375, 45352.75].map((value) => styled(at + 1, value)));
  const others = [
    -1.5,
    1 / 3,
    4006381333931,
    '<c t="b"><v>1</v></c>',
    '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>',
  ];
  return workbookOf({
    sheets: [{ name: 'All', xml: sheetData(...rows, others) }],
    formats: FORMATS,
    date1904,
  });
}

const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]+(?:[.,:/-]\p{N}+)*/gu) ?? [];
const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

async function missingWords(workbook: Bytes, found: string) {
  const { pages } = await readXlsx(workbook);
  const markdown = pages.map(({ label, markdown }) => `${label}\n${markdown}`).join('\n');
  const given = new Set(wordsOf(markdown.replace(/<\/?su[pb]>/g, '')));
  expect(wordsOf(found).length).toBeGreaterThan(10);
  return wordsOf(found).filter((word) => !given.has(word));
}

test('no word that LibreOffice shows in a cell is missing, whatever its format', async () => {
  const files = {
    '1900.xlsx': await formatsWorkbook(false),
    '1904.xlsx': await formatsWorkbook(true),
    'orders.xlsx': await ordersWorkbook(),
  };
  const shown = await libreOffice(files, AS_SHOWN);
  for (const [name, workbook] of Object.entries(files))
    expect.soft(await missingWords(workbook, decode(shown[name])), name).toEqual([]);
});

test('no word that LibreOffice prints is missing, also once it has saved the workbook itself', async () => {
  const ours = await ordersWorkbook();
  const { 'orders.xlsx': saved } = await libreOffice({ 'orders.xlsx': ours }, 'xlsx');
  const files = { 'ours.xlsx': ours, 'saved.xlsx': saved };
  const printed = await libreOffice(files, 'pdf');
  for (const [name, workbook] of Object.entries(files)) {
    const text = await popplerText(printed[name]);
    for (const word of ['Provisional', 'Internal', 'Mortar']) expect(text).toContain(word);
    // The numbers on a chart's axes are drawn, not stored.
    const missing = (await missingWords(workbook, text)).filter((word) => /\p{L}/u.test(word));
    expect.soft(missing, name).toEqual([]);
  }
  const tableOf = async (workbook: Bytes) =>
    (await (await openWorkbook(workbook)).sheets[0].read()).rows.map(({ cells }) =>
      cells.map(({ text }) => text),
    );
  expect(await tableOf(saved)).toEqual(await tableOf(ours));
});

test('LibreOffice opens a converted workbook with the same values, and text is still text', async () => {
  const toml = String.raw`
    formula = "=1+1"
    zip = "00501"
    id = 9007199254740993
    code = 4006381333931
    price = 1.50
    tiny = -0.000001234
    day = 2024-03-01
    at = 2024-03-01T08:30:00
    word = "2024-03-01"
    ok = true
    odd = " <a&b> _x0041_ \u0001 é😀 "`;
  const { content } = await convertFile({ content: toml, from: 'toml', to: 'xlsx' });
  const { 'data.xlsx': shown } = await libreOffice({ 'data.xlsx': content }, AS_SHOWN);
  expect(decode(shown).split('\n')[1].split('\t')).toEqual([
    ...['"=1+1"', '"00501"', '"9007199254740993"', '4006381333931', '1.50', '-0.000001234'],
    ...['2024-03-01', '2024-03-01 08:30:00', '"2024-03-01"', 'TRUE', '" <a&b> _x0041_ \u0001 é😀 "'],
  ]);
});

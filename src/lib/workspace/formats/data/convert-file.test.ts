import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import {
  ordersWorkbook,
  sheetData,
  styled,
  workbookOf,
} from '../../../../../tests/support/samples/workbooks';
import { openWorkbook } from '../xlsx/workbook';
import { convertFile, type FileFormat } from './convert-file';

const toXlsx = async (content: string, from: FileFormat) =>
  (await convertFile({ content, from, to: 'xlsx' })).content as Bytes;
const fromXlsx = async (content: Bytes, to: FileFormat, sheet?: number) =>
  (await convertFile({ content, from: 'xlsx', to, sheet })).content as string;

test('any text comes back from a workbook as it was', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.constantFrom(
      '=1+1',
      '007',
      'TRUE',
      '2024-01-02',
      ' a\r\nb ',
      '_x0041_',
      '_x005F_x0041\x01',
      '\ud800',
      '<&>',
    ),
  );
  const law = fc.asyncProperty(fc.array(text, { minLength: 1 }), async (values) => {
    const records = values.map((value, id) => ({ id, value }));
    expect(JSON.parse(await fromXlsx(await toXlsx(JSON.stringify(records), 'json'), 'json'))).toEqual(
      records,
    );
  });
  await fc.assert(law, { seed: 7, numRuns: 12 });
});

test('a table keeps every digit in a workbook, and has no formula there', async () => {
  const csv = `Stock,,,,,
id,zip,price,price,code,note
9007199254740993,00501,1.50,0.30000000000000004,4006381333931,"=1+1"
12,12345,-2,3,5,"@SUM(A1)"
`;
  const { content, notes } = await convertFile({ content: csv, from: 'csv', to: 'xlsx' });
  expect(notes).toEqual([
    '"zip" stayed text, as "00501" on line 3 is not a plain number.',
    '"id" became text, because Excel would change the number 9007199254740993.',
  ]);
  const { rows } = await (await openWorkbook(content as Bytes)).sheets[0].read();
  expect(rows[2].cells.map(({ kind, formula }) => formula ?? kind).join(' ')).toBe(
    'text text number number number text',
  );
  expect(await fromXlsx(content as Bytes, 'csv')).toBe(csv);
});

test('a table without a header keeps its first row as data in a workbook, and records say that they do not', async () => {
  const content = 'Tea,3\nJam,4\n';
  const { rows } = await (await openWorkbook(await toXlsx(content, 'csv'))).sheets[0].read();
  expect(rows.map(({ cells }) => cells[1].number)).toEqual([3, 4]);
  expect((await convertFile({ content, from: 'csv', to: 'json' })).notes).toEqual([
    expect.stringContaining('The first row looks like data'),
  ]);
});

test('lists become sheets under names that Excel takes, and dates become dates where it can hold them', async () => {
  const toml = `[["a/b"]]\nday = 2024-03-01\nat = 2024-03-01T08:30:00\nold = 1850-01-01\nzoned = 2024-03-01T08:30:00+01:00\n[["A B"]]\nok = true\n`;
  const workbook = await toXlsx(toml, 'toml');
  expect(await fromXlsx(workbook, 'toml')).toBe(
    `[["a b"]]\nday = 2024-03-01\nat = 2024-03-01T08:30:00\nold = "1850-01-01"\nzoned = "2024-03-01T08:30:00+01:00"\n\n[["A B 2"]]\nok = true\n`,
  );
});

test('a sheet gives its full values, with the zeros that a format puts in front', async () => {
  const xml = sheetData(
    ['zip', 'rate', 'day', 'spent', 'sum'],
    [styled(1, 501), styled(2, 0.12345), styled(3, 45352.5), styled(4, 1.5), '<c><f>B2*2</f><v/></c>'],
  );
  const workbook = await workbookOf({ sheets: [{ name: 'One', xml }], formats: ['00000', 9, 14, 46] });
  expect(JSON.parse(await fromXlsx(workbook, 'json'))).toEqual([
    {
      zip: '00501',
      rate: 0.12345,
      day: '2024-03-01T12:00:00',
      spent: '36:00:00',
      sum: '(not calculated) =B2*2',
    },
  ]);
});

test('one sheet or all of them can be converted', async () => {
  const workbook = await ordersWorkbook();
  expect(await fromXlsx(workbook, 'csv', 1)).toBe('Tax,Rate\nVAT,0.195\n');
  const { Orders, Rates } = JSON.parse(await fromXlsx(workbook, 'json'));
  expect(Orders[0]).toEqual({
    Item: 'Tiles, m²',
    Sent: '2024-03-01',
    Count: 2,
    Cost: 600.25,
    Amount: 1200.5,
  });
  expect(Rates).toEqual([{ Tax: 'VAT', Rate: 0.195 }]);
  await expect(fromXlsx(workbook, 'csv')).rejects.toThrow('Choose one of its sheets.');
});

test('what does not fit is refused with its place or its limit', async () => {
  await expect(toXlsx(`a\nb\n${'x'.repeat(32_768)}`, 'csv')).rejects.toThrow(/Line 3.*32,767 characters/);
  await expect(toXlsx('a,'.repeat(16_385), 'csv')).rejects.toThrow('the limit for a sheet is 16,384');
  const wide = `${'a,'.repeat(1999)}a\n`.repeat(1001);
  await expect(toXlsx(wide, 'csv')).rejects.toThrow('the limit for a sheet is 2,000,000');
  await expect(toXlsx('a\n'.repeat(1_048_577), 'csv')).rejects.toThrow('the limit for a sheet is 1,048,576');
  await expect(toXlsx(' '.repeat(26 * 2 ** 20), 'json')).rejects.toThrow('limit of 25 MB');
  const unlike = JSON.stringify(Array.from({ length: 5000 }, (_, at) => ({ [at]: 1 })));
  await expect(toXlsx(unlike, 'json')).rejects.toThrow('limit of 20,000,000 cells');
  const twice = await workbookOf({ sheets: [{ name: 'One', xml: sheetData(['a', 'a'], [1, 2]) }] });
  await expect(fromXlsx(twice, 'json')).rejects.toThrow('Row 1 of "One": Two columns are named "a"');
});

test('a table that is not UTF-8 is converted', async () => {
  const content = new Uint8Array(Buffer.from('nom;ville\nRené;Orléans\n', 'latin1'));
  expect((await convertFile({ content, from: 'csv', to: 'yaml' })).content).toBe(
    '- nom: René\n  ville: Orléans\n',
  );
});

test('years that are merged above their halves become part of the names', async () => {
  const rows = sheetData(
    ['<c/>', 'Shop', 2025, '<c/>', 2026],
    ['<c/>', '<c/>', 'H1', 'H2', 'H1', 'H2'],
    ['<c/>', 'North', 1, 2, 3, 4],
  );
  const xml = `${rows}<mergeCells><mergeCell ref="C1:D1"/><mergeCell ref="E1:F1"/></mergeCells>`;
  expect(JSON.parse(await fromXlsx(await workbookOf({ sheets: [{ name: 'One', xml }] }), 'json'))).toEqual([
    { Shop: 'North', '2025 H1': 1, '2025 H2': 2, '2026 H1': 3, '2026 H2': 4 },
  ]);
});

test('decimal commas become numbers in a workbook', async () => {
  expect(await fromXlsx(await toXlsx('item;price\nTea;1.234,50', 'csv'), 'json')).toContain(
    '"price": 1234.5',
  );
});

test('a file without data is refused with the cause', async () => {
  await expect(toXlsx('\uFEFF\r\n', 'csv')).rejects.toThrow('It is empty.');
  await expect(fromXlsx(new Uint8Array(), 'csv')).rejects.toThrow('It is empty.');
  const content = new TextEncoder().encode('a,b\nx\0,1');
  await expect(convertFile({ content, from: 'csv', to: 'json' })).rejects.toThrow('NUL characters');
  const workbook = await toXlsx('a,b\n1,2', 'csv');
  await expect(convertFile({ content: workbook, from: 'csv', to: 'json' })).rejects.toThrow(
    'It seems to be an Excel workbook. Rename it to end in .xlsx.',
  );
});

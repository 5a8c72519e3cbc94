import { describe, expect, test } from 'vitest';
import { MAX_SELECTION_LENGTH } from '$lib/domain/file-places';
import { writeXlsx } from '$lib/workspace/formats/xlsx/write';
import { partsOf } from '$lib/workspace/reference-parts';
import {
  sheetData,
  styled,
  workbookOf,
  type SampleWorkbook,
} from '../../../../tests/support/samples/workbooks';
import { parsePlace } from './grid/places';
import { pastedCells } from './sources/paste';
import { TableService } from './table-service';
import { DEFAULT_SETTINGS, type Filter, type ViewSettings } from './view/settings';

const column = (index: number) => ({ top: -1, left: index, bottom: Infinity, right: index });

function arranged(service: TableService, settings: Partial<ViewSettings> = {}) {
  const outline = service.arrange({ ...DEFAULT_SETTINGS, ...settings });
  const { rows } = service.block({ top: 0, left: 0, bottom: 100, right: 100 });
  const names = outline.columns.map(({ name }) => name);
  return { service, outline, names, rows: rows.map(({ cells }) => cells.map(({ text }) => text)) };
}

function open(text: string, settings?: Partial<ViewSettings>, path = 'data.csv') {
  const service = new TableService();
  service.openText(text, path);
  return arranged(service, settings);
}

/** A table whose second column holds these cells. */
const listOf = (cells: string[], settings?: Partial<ViewSettings>) =>
  open(['id\tvalue', ...cells.map((cell) => `x\t${cell}`)].join('\n'), settings, 'data.tsv');
const values = ({ rows }: { rows: string[][] }) => rows.map((row) => row[1]);
const sorted = (cells: string[], direction: 'ascending' | 'descending' = 'ascending') =>
  values(listOf(cells, { sort: { column: 1, direction } }));
const sumOf = (cells: string[], settings?: Partial<ViewSettings>) =>
  listOf(cells, settings).service.summarise(column(1));

async function openSheet(xml: string, options: Partial<SampleWorkbook> = {}) {
  const service = new TableService();
  await service.openWorkbook(await workbookOf({ sheets: [{ name: 'One', xml }], ...options }));
  await service.openSheet('One');
  return arranged(service);
}

const merged = (...ranges: string[]) =>
  `<mergeCells>${ranges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`;
const GAP = '<c/>';

describe('reading', () => {
  test('titles, empty rows, ragged rows and quoted line breaks keep every cell in its place', () => {
    const { outline, names, rows } = open(
      '\uFEFFsep=;\r\nSales 2026;;\r\n\r\nitem;note;price\r\nTea;"two\r\nlines; ""one"" cell";1,5\r\n\r\nMilk\r\nJam;;2;extra\r\n\r\n',
    );
    expect(outline).toMatchObject({ titles: ['Sales 2026'], headerRow: 2, totalRows: 4 });
    expect(outline.notes).toEqual([expect.stringContaining('Row 7 has more cells than the header')]);
    expect(names).toEqual(['item', 'note', 'price', 'D']);
    expect(rows).toEqual([
      ['Tea', 'two\r\nlines; "one" cell', '1,5'],
      [''],
      ['Milk'],
      ['Jam', '', '2', 'extra'],
    ]);
  });

  test('a first row of values is data, and counts in the sum', async () => {
    const { service, names } = open('Tea,3\nMilk,4\n');
    expect(names).toEqual(['A', 'B']);
    expect(await service.summarise(column(1))).toMatchObject({ sum: '7' });
    expect(open('country,2024,2025\nPeru,1,2').names).toEqual(['country', '2024', '2025']);
  });

  test.each([
    ['Tea;1 234,5\nMilk;(4)', 'A B'],
    ['2026-01-02;Tea\n2026-01-03;Milk', 'A B'],
    ['shop;Jan 2026;Feb 2026\nNorth;1;2', 'shop Jan 2026 Feb 2026'],
    [';Sales\n\n;shop;2025\n;North;1\n;South;2', 'A shop 2025'],
    ['Made:;today\nshop;2024;2025;2026\nNorth;1;2;3\nSouth;4;5;6', 'shop 2024 2025 2026'],
    [',2025,,2026,\nshop,H1,H2,H1,H2\nNorth,1,2,3,4', 'shop 2025 H1 2025 H2 2026 H1 2026 H2'],
    ['shop,2025,2025,2026,2026\n,H1,H2,H1,H2\nNorth,1,2,3,4', 'shop 2025 H1 2025 H2 2026 H1 2026 H2'],
    ['name,,a,b\nAda,King,absent,absent\nBo,Lund,1,2', 'name B a b'],
    ['name,a,b,note,note\nAda,-,-,x,y\nBo,1,2,x,y', 'name a b note note'],
    ['shop,a,b\nNorth,n/a,n/a\nSouth,1,2', 'shop a b'],
    [',a,b\nNorth,n/a,n/a\nSouth,1,2', 'A a b'],
  ])('the columns of %j are named %s', (csv, names) => {
    expect(open(csv).names.join(' ')).toBe(names);
  });

  test.each([
    [
      [
        [GAP, 2025, GAP, 2026],
        ['Shop', 'Q1', 'Q2', 'Q3', 'Q4'],
      ],
      ['B1:C1', 'D1:E1'],
      'Shop,2025 Q1,2025 Q2,2026 Q3,2026 Q4',
      [],
    ],
    [
      [['Sales'], ['Shop', 2025, GAP, 2026], [GAP, 'H1', 'H2', 'H1', 'H2']],
      ['A1:E1', 'A2:A3', 'B2:C2', 'D2:E2'],
      'Shop,2025 H1,2025 H2,2026 H1,2026 H2',
      ['Sales'],
    ],
    [
      [
        ['Shop', 'Sales', GAP, GAP, 'Staff'],
        [GAP, 2024, 2025, 2026],
      ],
      ['B1:D1'],
      'Shop,Sales 2024,Sales 2025,Sales 2026,Staff',
      [],
    ],
    [
      [
        ['Customer', 'Acme'],
        ['Shop', 'a', 'b', 'c', 'd'],
      ],
      ['B1:E1'],
      'Shop,a,b,c,d',
      ['Customer · Acme'],
    ],
  ])('the header %j, merged at %j, names its columns %s', async (top, ranges, names, titles) => {
    const shown = await openSheet(sheetData(...top, ['North', 1, 2, 3, 4]) + merged(...ranges));
    expect(shown.names.join()).toBe(names);
    expect(shown.outline).toMatchObject({ titles, totalRows: 1 });
  });

  test('rows that are wider than the header are named, unless the rest is empty', () => {
    expect(open('a,b\nx,1\ny,1,5\nz,2,5').outline.notes).toEqual([
      expect.stringContaining('2 rows, from row 3 on'),
    ]);
    expect(open('a,b\nx,1,\ny,2,""').outline.notes).toEqual([]);
  });

  test('a column is sized by its rare and late long values, but not by a stray remark', () => {
    const cells = Array.from({ length: 1000 }, (_, at) => (at === 5 ? 'remark '.repeat(20) : 'A-1'));
    const widest = (list: string[]) => listOf(list).outline.columns[1]?.widest[0];
    expect(widest(cells)).toBe('A-1');
    expect(widest([...cells, 'A-1000000'])).toBe('A-1000000');
    expect(widest(['1', '2', '=SUM(B2:B3) (not calculated)'])).toBe('=SUM(B2:B3) (not calculated)');
  });

  test('a stray quote is named, and swallows no rows', () => {
    const { outline, rows } = open('item,price\n"Tea,1\n"Milk",2\n5" nail,3');
    expect(rows).toEqual([
      ['"Tea', '1'],
      ['Milk', '2'],
      ['5" nail', '3'],
    ]);
    expect(outline.notes).toEqual([expect.stringContaining('Row 2')]);
  });

  test('a space after each separator is no part of a cell', () => {
    expect(open('item, note\nTea, "hot, green"\nMilk, cold').rows).toEqual([
      ['Tea', 'hot, green'],
      ['Milk', 'cold'],
    ]);
  });

  test('too many rows or columns are refused with the limit', () => {
    expect(() => open('\n'.repeat(10_000_001))).toThrow('10,000,000 rows');
    expect(() => open(`${'a,'.repeat(20_000)}\n`)).toThrow('16,384 columns');
  });
});

describe('sorting', () => {
  test.each([
    [['-3', '2.5', '10', '1,000.25']],
    [['(7,00)', '999,5', '1.234', '1.234,56', '12.000.000']],
    [['−2', '30,5', '1 234,5', '11\u202f000']],
    [['-$5', '$9.99', '$10', '$1,200.00']],
    [['9 €', '10,50 €', '100 EUR']],
    [['9%', '0.5', '100 %']],
    [['9007199254740992', '9007199254740993']],
    [['31.12.2025', '1.2.2026', '10.02.2026 08:00', '10.02.2026 17:00']],
    [['12/31/2025', '1/2/2026 11:00 AM', '1/2/2026 1:00 PM', '2/1/2026']],
    [['2026-01-05T23:00:00+09:00', '2026-01-05T15:00:00Z', '3 Feb 2026', 'March 1, 2026', '01-Apr-26']],
    [['1.2.9', '1.2.10', '1.10.1', '2.1.10']],
    [['1999-00', '2011-12', '2012-13']],
    [['apple', 'Émile', 'item 2', 'Item 10', 'zebra']],
  ])('%j is in order', (cells) => {
    expect(sorted(cells.toReversed())).toEqual(cells);
    expect(sorted(cells, 'descending')).toEqual(cells.toReversed());
  });

  test('equal cells keep their order, and text and empty cells come last in both directions', () => {
    const cells = ['', 'n/a', '1.0', '2', '1', 'N/A'];
    expect(sorted(cells)).toEqual(['1.0', '1', '2', 'n/a', 'N/A', '']);
    expect(sorted(cells, 'descending')).toEqual(['2', '1.0', '1', 'n/a', 'N/A', '']);
  });

  test('dates that can be read in two ways are asked about', () => {
    const cells = ['02/01/2026', '01/03/2026'];
    const sort = { column: 1, direction: 'ascending' } as const;
    expect(listOf(cells, { sort }).outline.ambiguity).toMatchObject({ column: 1, about: 'dateOrder' });
    const answered = listOf(cells, { sort, notations: { 1: { dateOrder: 'monthFirst' } } });
    expect(answered.outline.ambiguity).toBeUndefined();
    expect(values(answered)).toEqual(cells.toReversed());
  });

  test('the sort and the filters follow their columns into a new revision', () => {
    const { settings } = open('item,price,old\nTea,3,x', {
      sort: { column: 1, direction: 'descending' },
      filters: { 0: { condition: 'contains', value: 'a' }, 2: { condition: 'empty', value: '' } },
    }).outline;
    expect(open('id,item,price\n1,Tea,3\n2,Milk,9\n3,Jam,5', settings).rows).toEqual([
      ['3', 'Jam', '5'],
      ['1', 'Tea', '3'],
    ]);
  });
});

test.each<[Filter['condition'], string, string[]]>([
  ['contains', 'CAFÉ', ['Cafe\u0301 noir']],
  ['is', '1234,5', ['1.234,50']],
  ['above', '9', ['10', '1.234,50']],
  ['atMost', '2026-02-01', ['01.02.2026 18:00']],
  ['empty', '', ['']],
  ['isNot', '10', ['9', '1.234,50', 'Cafe\u0301 noir', '01.02.2026 18:00', '']],
])('the filter "%s %s"', (condition, value, expected) => {
  const cells = ['9', '10', '1.234,50', 'Cafe\u0301 noir', '01.02.2026 18:00', ''];
  expect(values(listOf(cells, { filters: { 1: { condition, value } } }))).toEqual(expected);
});

test('a filter takes a percentage as it is shown, with or without its sign', async () => {
  const passing = (condition: Filter['condition'], value: string) =>
    values(listOf(['1.1%', '90%', '95 %'], { filters: { 1: { condition, value } } }));
  expect(passing('atLeast', '90')).toEqual(['90%', '95 %']);
  expect(passing('above', '90%')).toEqual(['95 %']);
  expect(passing('is', '1.1')).toEqual(['1.1%']);
  const { service } = await openSheet(sheetData(['share'], [styled(1, 0.9)], [styled(1, 0.07)]), {
    formats: ['0%'],
  });
  expect(arranged(service, { filters: { 0: { condition: 'atMost', value: '7' } } }).rows).toEqual([['7%']]);
});

describe('the sum', () => {
  test.each([
    [['0.1', '0.2'], '0.3'],
    [['9007199254740993', '0.01'], '9,007,199,254,740,993.01'],
    [['1.234,56', '1.000', '0,44-'], '2,234.12'],
    [["1'200.50", '1,23,456', '(0.50)', '1.5E+3'], '126,156.00'],
    [['$5', '-$7.25', '1'], '-$1.25'],
    [['$5', '2 EUR', '10%', '5 %'], '$5 and 2 EUR and 15%'],
  ])('of %j is %s', async (cells, sum) => {
    expect(await sumOf(cells)).toEqual({ sum, count: cells.length, numbers: cells.length });
  });

  test('tells how many cells are not numbers', async () => {
    const others = ['n/a', '1.2.3', '2026-01-02', 'INV-7', 'CAD-104', '10²', '12,34,5'];
    expect(await sumOf(['4', '', ...others])).toEqual({ sum: '4', count: 8, numbers: 1 });
  });

  test.each([[['1.234', '20']], [['1.234', '1,5', '2.5']]])('of %j waits for an answer', async (cells) => {
    const summary = await sumOf(cells);
    expect(summary.sum).toBeUndefined();
    expect(summary.ambiguity).toEqual({ column: 1, about: 'decimalMark', example: '1.234' });
  });

  test('follows the answer', async () => {
    expect((await sumOf(['1.234', '20'], { notations: { 1: { decimalMark: 'comma' } } })).sum).toBe('1,254');
    expect((await sumOf(['1.234', '20'], { notations: { 1: { decimalMark: 'point' } } })).sum).toBe('21.234');
  });

  test('leaves out filtered rows, which still tell how the column is written', async () => {
    const filters = { 1: { condition: 'lacks', value: ',' } } as const;
    expect(await sumOf(['1.234', '0,5', '6'], { filters })).toEqual({ sum: '1,240', count: 2, numbers: 2 });
  });
});

describe('rows of totals', () => {
  const sort = { column: 1, direction: 'descending' } as const;
  const labels = (csv: string) => open(csv, { sort }).rows.map(([label]) => label);
  const sum = (csv: string, range = column(1)) => open(csv).service.summarise(range);
  const PRICES = 'item,price\nTea,3\nJam,4\nTotal:,7\n,\nTotal in euros,\n';

  test('a total is left out of the sum of its column, and stays last in a sort', async () => {
    expect(labels(PRICES)).toEqual(['Jam', 'Tea', 'Total:', '', 'Total in euros']);
    expect(await sum(PRICES)).toEqual({
      sum: '7',
      count: 2,
      numbers: 2,
      totals: { label: 'Total:', rows: 1, counted: false, otherSum: '14' },
    });
  });

  test('a total counts where it is selected by hand, or is all that a filter shows', async () => {
    expect(await sum(PRICES, { ...column(1), top: 1, bottom: 2 })).toMatchObject({
      sum: '11',
      totals: { counted: true, otherSum: '4' },
    });
    const { service } = open(PRICES, { filters: { 1: { condition: 'above', value: '5' } } });
    expect(await service.summarise(column(1))).toEqual({ sum: '7', count: 1, numbers: 1 });
  });

  test.each([
    ['firm,sales\nShell,3\nEni,4\nTotal,9', '16'],
    ['firm,sales\nShell,9\nTotal,9', '18'],
    ['firm,sales,staff,sites\nShell,3,1,1\nEni,4,1,1\nTotal,7,5,5', '14'],
  ])('the firm named Total in %j counts', async (csv, expected) => {
    expect(await sum(csv)).toMatchObject({ sum: expected, totals: { counted: true } });
  });

  test('a firm named Total is sorted with the others, as are those below it', () => {
    expect(labels('firm,sales\nShell,3\nTotal,5\nEni,4\nBP,9')).toEqual(['BP', 'Total', 'Eni', 'Shell']);
  });

  test.each([
    ['item;sum\nTea;10\nJam;20\nTOTAL;30\nRows exported;2', 'Rows exported'],
    ['item;sum\nTea;10\nJam;20\nTOTAL;30\n\nGenerated;2026\nVAT 20%;6', 'Generated'],
    ['item;sum;day\nTea;10;Mon\nJam;20;Tue\nTOTAL;30\n;4711', '4711'],
    ['item;sum;unit\nTea;10;EUR\nJam;20;EUR\nTOTAL;30;EUR\nVAT;6;EUR', 'VAT'],
    ['item;sum;count\nTea;10;1\nJam;20;1\nTOTAL;30;2\nBatch;17', 'Batch'],
    ['item;sum\nTea;10\nJam;20\nRows exported;2', 'Rows exported'],
  ])('the notes that end %j are left out and named, and stay last in a sort', async (csv, label) => {
    expect(await sum(csv)).toMatchObject({ sum: '30', numbers: 2, notes: { label, counted: false } });
    expect(labels(csv).slice(0, 2)).toEqual(['Jam', 'Tea']);
    expect(open(csv, { sort: { ...sort, direction: 'ascending' } }).rows[0]?.[0]).toBe('Tea');
  });

  test('an ordinary row below the total counts, and is named', async () => {
    expect(await sum('name;sum\nAda;10\nBo;20\nTOTAL;30\nMax Weber;5\nRows exported;3')).toEqual({
      sum: '35',
      count: 3,
      numbers: 3,
      totals: { label: 'TOTAL', rows: 1, counted: false, otherSum: '65' },
      notes: { label: 'Rows exported', rows: 1, counted: false, otherSum: '38' },
      late: { label: 'Max Weber', rows: 1, counted: true, otherSum: '30' },
    });
  });

  test.each([
    'step;n\nqueued;10\ncreated;20\nexported;5',
    'step;n\nRows read;10\nRows skipped;20\nRows exported;5',
    'step;n\nCreated by Ada;10\nDeleted;20\nUpdated by Bo;5',
    'step;n\nQueued;10\nDeleted;20\nUpdated by Bo;5',
  ])('the last row of %j is data', async (csv) => {
    expect(await sum(csv)).toEqual({ sum: '35', count: 3, numbers: 3 });
  });

  test.each([
    'order;sum\n#101;10\n#102;20\nTotal;30\n#103;5',
    'plant;sum\nLine 1;10\nLine 2;20\nTotal;30\nLine 3;5',
    'firm;sum;town\nAcme;10;Bonn\nBolt;20;Graz\nTotal;30\nExport Partners;5;Linz',
  ])('the last row of %j is like the data, and counts', async (csv) => {
    expect(await sum(csv)).toMatchObject({ sum: '35', late: { rows: 1, counted: true } });
  });

  test('subtotals are left out too', async () => {
    const csv = 'town,sales\nA,1\nB,2\nNorth Total,3\nC,5\nSouth Total,5\nTotal Wine,20\nGrand Total,28';
    expect(await sum(csv)).toMatchObject({ sum: '28', totals: { rows: 3, counted: false } });
    expect(labels(csv).join()).toBe('Total Wine,C,B,A,North Total,South Total,Grand Total');
  });
});

test('a workbook keeps raised and struck text, and what its formats only seem to say', async () => {
  const power = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>';
  const xml = sheetData(
    ['note', 'share', 'cost'],
    ['<c t="s"><v>0</v></c>', styled(1, 5), '-'],
    [styled(4, 7), styled(1, 1.1), styled(2, 0)],
    ['x', styled(1, 2), styled(3, 99.6)],
  );
  const formats = ['0.00"%"', '0;-0;"-"', '0'];
  const service = new TableService();
  await service.openWorkbook(await workbookOf({ sheets: [{ name: 'One', xml }], strings: [power], formats }));
  await service.openSheet('One');
  const costs = (settings: Partial<ViewSettings>) => arranged(service, settings).rows.map((row) => row[2]);
  expect(costs({ sort: { column: 2, direction: 'ascending' } })).toEqual(['-', '100', '-']);
  expect(costs({ filters: { 2: { condition: 'atLeast', value: '100' } } })).toEqual([]);
  expect(costs({ filters: { 1: { condition: 'atMost', value: '1.1%' } } })).toEqual(['-']);
  arranged(service);
  expect(await service.summarise(column(0))).toEqual({ sum: '7', count: 3, numbers: 1 });
  expect((await service.summarise(column(1))).sum).toBe('8.10%');
  expect(service.describe(column(0)).text).toContain('| 2 | 10<sup>6</sup> |\n| 3 | ~~7~~ |');
});

test('a workbook is sorted and summed by its stored values, and not by what it shows', async () => {
  const date = (number: number) => ({ number, format: 'd mmm' });
  const third = { number: 1 / 3, format: '$0.00' };
  const rows = [
    ['Orders'],
    [],
    ['day', 'price', 'share'],
    [date(46060), third, { number: 0.07, format: '0%' }],
    [date(46030), third],
    [date(46035), third],
  ];
  const service = new TableService();
  await service.openWorkbook(writeXlsx([{ name: 'Q1', rows, header: 2 }]));
  await service.openSheet('Q1');
  const shown = arranged(service, { sort: { column: 0, direction: 'ascending' } });
  expect(shown.outline.titles).toEqual(['Orders']);
  expect(shown.rows.map(([day]) => day)).toEqual(['8 Jan', '13 Jan', '7 Feb']);
  expect((await service.summarise(column(0))).sum).toBeUndefined();
  expect((await service.summarise(column(1))).sum).toBe('$1.00');
  expect((await service.summarise(column(2))).sum).toBe('7%');
  expect(service.describe({ top: 0, left: 1, bottom: 1, right: 2 }).where).toBe('Q1!B5:C6');
});

test('find goes through the rows on show in reading order, the header included', async () => {
  const { service } = open('tea,note\nTea,tea cup\nMilk,no tea\nJam,', {
    filters: { 0: { condition: 'isNot', value: 'milk' } },
  });
  expect(await service.find('TEA')).toBe(3);
  expect([0, 1, 2, 3].map((index) => service.match(index))).toEqual([
    { row: -1, column: 0 },
    { row: 0, column: 0 },
    { row: 0, column: 1 },
    undefined,
  ]);
});

test.each([
  ['4206.63', 1],
  ['4206,63', 1],
  ['1,200.5', 1],
  ['4206%', 0],
  ['zurich', 2],
  ['LODZ', 1],
  ['Strasse', 1],
  ['か', 0],
])('find %j has %i matches, whatever the notation and the accents', async (query, count) => {
  const { service } = open('Report for Zürich\n\ntown;sum\nZürich;4,206.63 €\nŁódź;-1200.50\nStraße が;7');
  expect(await service.find(query)).toBe(count);
});

test('find goes to a title before the cells', async () => {
  const { service } = open('Report\nTea in March\n\nitem,price\nTea,1\nJam,2\nOil,3');
  await service.find('tea');
  expect([0, 1].map((index) => service.match(index))).toEqual([{ title: 1 }, { row: 0, column: 0 }]);
});

test('the header and the cells of a workbook are drawn with their raised and struck parts', async () => {
  const power = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>';
  const old = '<r><rPr><strike/></rPr><t>old</t></r>';
  const xml = sheetData(['<c t="s"><v>1</v></c>'], ['<c t="s"><v>0</v></c>']);
  const { service, outline } = await openSheet(xml, { strings: [power, old] });
  expect(outline.columns[0]?.runs).toContainEqual({ text: 'old', struck: true });
  expect(service.block({ top: 0, left: 0, bottom: 0, right: 0 }).rows[0]?.cells).toMatchObject([
    { text: '10⁶', runs: [{ text: '10' }, { text: '6', position: 'superscript' }] },
  ]);
});

test('a copy that ends with an empty cell is pasted with it', async () => {
  const { service } = open('a,b\nx,1\ny,');
  expect(pastedCells(await service.copy({ ...column(1), top: 0 }))).toEqual([['1'], ['']]);
});

test('a copy is tab-separated, and its text cannot become a formula', async () => {
  const { service } = open('a,b,c\n=1+1,-5,@SUM(A1)\n"x\n=y",-2+3,-\n +cmd');
  expect(await service.copy({ top: -1, left: 0, bottom: 2, right: 2 })).toBe(
    `a\tb\tc\n'=1+1\t-5\t'@SUM(A1)\n"x\n=y"\t'-2+3\t-\n' +cmd\t\t`,
  );
});

describe('a selection for the model', () => {
  test('has the header and the numbers of the rows in the file', () => {
    const { service } = open('item,price\nTea,3\nMilk,9\nJam,1', {
      sort: { column: 1, direction: 'ascending' },
    });
    const selection = service.describe({ top: 0, left: 0, bottom: 1, right: 1 });
    expect(selection).toEqual({
      where: 'A2:B4 (2 of its rows)',
      text: '| Row | item | price |\n| --- | --- | --- |\n| 4 | Jam | 1 |\n| 2 | Tea | 3 |',
    });
    expect(parsePlace(`Q1!${selection.where}`)).toEqual({
      sheet: 'Q1',
      range: { top: 1, left: 0, bottom: 3, right: 1 },
    });
  });

  test('is plain for one cell, and has no empty rows', () => {
    const { service } = open('item,price\nTea,3\nMilk,\nJam,\nOil,4');
    const textOf = (top: number, bottom: number) => service.describe({ ...column(1), top, bottom }).text;
    expect(textOf(0, 0)).toBe('price: 3');
    expect(textOf(1, 2)).toBe('');
    expect(textOf(0, 3)).toBe('| Row | price |\n| --- | --- |\n| 2 | 3 |\n| 5 | 4 |');
  });

  test("keeps a workbook's own signs from being taken for marks", async () => {
    const { service } = await openSheet(sheetData(['note'], ['~~a~~ x&lt;sup>2&lt;/sup>']));
    const { where, text } = service.describe({ ...column(0), top: 0 });
    const [part] = partsOf({ path: 'a.xlsx', text, selection: { where } });
    expect(part?.kind === 'text' && part.text.join('')).toBe('note: ~~a~~ x<sup>2</sup>');
  });

  test('says so when it is cut', () => {
    const { where, text } = listOf(Array<string>(5000).fill('some text')).service.describe(column(1));
    expect(where).toBe('B2:B5001');
    expect(text.length).toBeLessThan(MAX_SELECTION_LENGTH);
    expect(text).toMatch(/\[Only the first [\d,]+ of the 5,000 selected rows are included\.]$/);
  });
});

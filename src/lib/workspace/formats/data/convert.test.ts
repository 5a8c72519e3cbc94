import fc from 'fast-check';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { convert } from './convert';
import { validate } from './validate';

const toJson = async (text, from) => JSON.parse((await convert(text, from, 'json')).text);

describe('values survive', () => {
  const text = fc.oneof(
    fc.string(),
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('no', '007', '1e3', '<<', 'a\nb\n'),
  );
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        text,
        fc.boolean(),
        fc.integer(),
        fc.integer().map((n) => n / 64),
      ),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('record'),
    ),
    record: fc.dictionary(text, tie('value'), { maxKeys: 4 }),
  }));

  test.each([
    ['yaml', parseYaml],
    ['toml', parseToml],
  ])('a trip through %s, which another reader reads alike', async (format, parse) => {
    const law = fc.asyncProperty(record, async (data) => {
      const expected = JSON.parse(JSON.stringify(data));
      const { text } = await convert(JSON.stringify(data), 'json', format);
      expect(await toJson(text, format)).toEqual(expected);
      expect(JSON.parse(JSON.stringify(parse(text)))).toEqual(expected);
    });
    await fc.assert(law, { seed: 7, numRuns: 60 });
  });

  test.each(['yaml', 'toml', 'csv'])('every digit, through %s', async (format) => {
    const json = '{"id": 9007199254740993, "pi": 3.14159265358979323846, "price": 1.50, "zip": "00501"}';
    const back = await convert((await convert(json, 'json', format)).text, format, 'json');
    expect(back.text.replace(/[\s[\]]/g, '')).toBe(json.replaceAll(' ', ''));
  });

  test('the order of keys that look like numbers', async () => {
    expect((await convert('{"b": 1, "2": 2, "1": 3}', 'json', 'toml')).text).toBe('b = 1\n2 = 2\n1 = 3\n');
  });

  test('YAML anchors, merges and other spellings of numbers', async () => {
    const yaml = 'base: &b {x: 0x10, y: +.5}\nnext:\n  <<: *b\n  x: 1.\nzip: 00501';
    expect(await toJson(yaml, 'yaml')).toEqual({
      base: { x: 16, y: 0.5 },
      next: { x: 1, y: 0.5 },
      zip: '00501',
    });
  });
});

test.each([
  ['{\n"a": 1,\n"a": 2}', 'json', 'yaml', 'Line 3: The key "a" appears twice'],
  ['a: 1\na: 2', 'yaml', 'json', 'Line 2: The key "a" appears twice'],
  ['a = 1\na = 2', 'toml', 'json', 'Line 2: This is not valid TOML'],
  ['a,a\n1,2', 'csv', 'json', 'Line 1: Two columns are named "a"'],
  ['a,b\n"x\ny",2\n3,4\n1,2,3', 'csv', 'json', 'Line 5: This row has 3 cells'],
  ['a,b\n1,2\n"3,4', 'csv', 'json', 'Line 3: A quoted cell is not closed'],
  ['{"a":\n[null]}', 'json', 'toml', 'Line 2: TOML has no null'],
  ['{"a": 99999999999999999999}', 'json', 'toml', 'too large for TOML'],
  ['[1]', 'json', 'toml', 'TOML needs named values'],
  ['[{"a": {"b": 1}}]', 'json', 'csv', '"a" holds nested data'],
  ['a: .inf', 'yaml', 'json', 'no way to write the number inf'],
  ['a: !Ref b', 'yaml', 'json', 'Unresolved tag'],
  ['a: &a [*a]', 'yaml', 'json', 'names no complete value'],
  ['{"a": 1', 'json', 'yaml', 'close brace expected'],
])('%j from %s to %s is refused', async (text, from, to, message) => {
  await expect(convert(text, from, to)).rejects.toThrow(message);
});

test('aliases that multiply are refused before they are written out', async () => {
  const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`);
  await expect(convert(['k0: &k0 x', ...levels].join('\n'), 'yaml', 'json')).rejects.toThrow('too much data');
});

test.each([
  ['a: 1 # why', 'yaml', 'json', 'Comments were left out.'],
  ['at = 2024-01-02T03:04:05.123456Z', 'toml', 'json', 'JSON has no dates, so they became text.'],
  [
    '[{"id": "12"}]',
    'json',
    'csv',
    'CSV has no types, so some values of "id" would read back as another type.',
  ],
  [
    '[{"f": "=A1"}]',
    'json',
    'csv',
    'A spreadsheet may run values such as "=A1" as formulas. Convert to Excel to keep them text.',
  ],
  ['a;b\nx;1,5', 'csv', 'json', '"b" became plain numbers, so "1,5" on line 2 is 1.5.'],
  ['a;b\nx;1.500', 'csv', 'json', '"b" stayed text, as "1.500" on line 2 may be 1.500 or 1500.'],
  ['a,b\nx,$5', 'csv', 'json', '"b" stayed text, as "$5" on line 2 is not a plain number.'],
  [
    'a,b\nx,1\nTotal,1\nRows,1',
    'csv',
    'json',
    'The row "Total" and those below it became records like the others.',
  ],
  ['Costs\na,b\n1,2', 'csv', 'json', 'The title above the header was left out: "Costs".'],
])('%j from %s to %s comes with a note', async (text, from, to, note) => {
  expect((await convert(text, from, to)).notes).toEqual([note]);
});

test.each([
  'name,zip,n\nAda,00501,1\nBo,12345,',
  '\uFEFFname;zip;n\r\nAda;00501;1\r\n;;\r\nBo;12345;\r\n',
  '```csv\nname, zip, n\nAda, 00501, 1\nBo, 12345,\n```\n',
  'sep=|\nname|zip|n\nAda|00501|1\nBo|12345',
  'People, 2024\n\nname\tzip\tn\t\nAda\t00501\t1\t\nBo\t12345\t\t',
])('the table %j reads like a clean one', async (csv) => {
  expect(await toJson(csv, 'csv')).toEqual([
    { name: 'Ada', zip: '00501', n: 1 },
    { name: 'Bo', zip: '12345', n: null },
  ]);
});

test('decimal commas are not taken for separators', async () => {
  expect(await toJson('a;b\n1,5;2,5\n3,5;4,5', 'csv')).toContainEqual({ a: 1.5, b: 2.5 });
  expect(await toJson('price\n1,5\n2,5', 'csv')).toEqual([{ price: 1.5 }, { price: 2.5 }]);
});

test.each([
  ['a;b\n1.500;1.234,50\n3;(0,5)', [1500, 1234.5, 3, -0.5]],
  ['a,b\n"1,500","1,234.50"\n3,40.10-', [1500, 1234.5, 3, -40.1]],
  ['a,b\n1.500,x', [1.5, 'x']],
  ['a;b\n1.500;x', ['1.500', 'x']],
  ['a,b\n"1,500",x', ['1,500', 'x']],
  ['a;b\n1\u00a0500;−4', [1500, -4]],
  ['a;b\n555 123 456;192.168.100.200', ['555 123 456', '192.168.100.200']],
  ['item;kg\n1.1;1,500\n1.2;2,250', [1.1, '1,500', 1.2, '2,250']],
  ['tags,kg\n"1,2",1.500\n"3,4",2.250', ['1,2', 1.5, '3,4', 2.25]],
  ['a,b\n"1.234,50",1.500', [1234.5, 1500]],
  ['a;b\n1,234.50;1,500', [1234.5, 1500]],
  ['a,b\n"1,500",2.5', [1500, 2.5]],
  ['equation,b\n(1.1),x\n(1.2),y', ['(1.1)', 'x', '(1.2)', 'y']],
  ['a;b\n01,5;+1,5', ['01,5', '+1,5']],
  ['a;b\n1,5;(12)\n2.5;(13)', ['1,5', '(12)', '2.5', '(13)']],
])('the cells of %j become numbers only where the file leaves no doubt', async (csv, values) => {
  expect(((await toJson(csv, 'csv')) as object[]).flatMap(Object.values)).toEqual(values);
});

test('columns of the same name are told apart by the groups above them', async () => {
  expect(await toJson('Shop,2025,,2026,\n,H1,H2,H1,H2\nNorth,1,2,3,4', 'csv')).toEqual([
    { Shop: 'North', '2025 H1': 1, '2025 H2': 2, '2026 H1': 3, '2026 H2': 4 },
  ]);
});

test.each([
  ['name,age\nAnn,30\nBob,41\nCy,52\nDi,63\n', 'Bob,41\nCy,52\n'],
  ['name,age\nAnn,30\nBob,41\nCy,52\nDi,63\n', '41\nC'],
  ['People\r\nname;age\r\nAnn;30\r\nBob;41\r\nCy;52\r\nDi;63;too wide', '\r\nBob;41\r\nCy;52\r\n'],
  ['name,age\nBob,41\nCy,52\nDi,63', 'name,age\nBob,41\nCy,52'],
])('rows selected in %j keep their header', async (csv, selected) => {
  const from = csv.indexOf(selected);
  const { text } = await convert(csv, 'csv', 'json', { from, to: from + selected.length });
  expect(JSON.parse(text)).toEqual([
    { name: 'Bob', age: 41 },
    { name: 'Cy', age: 52 },
  ]);
});

test('a selection without rows is refused, and a fault in one is named by its line in the file', async () => {
  await expect(convert('a,b\n1,2', 'csv', 'json', { from: 0, to: 4 })).rejects.toThrow('holds no row');
  await expect(convert('a: 1\nb: .inf', 'yaml', 'json', { from: 5, to: 12 })).rejects.toThrow('Line 2');
});

test.each([
  ['name,\nAnn,30\nBob,41', { name: 'Ann', 'column 2': 30 }],
  ['Ages,\nname,\nAnn,30\nBob,41\nCy,52', { name: 'Ann', 'column 2': 30 }],
  [',name,\n0,Ann,\n1,Bob,', { 'column 1': 0, name: 'Ann' }],
  ['Shop:,North\nYear:,2024\n\na,b,c,d\n1,2,3,4\n5,6,7,8\n9,8,7,6', { a: 1, b: 2, c: 3, d: 4 }],
  ['Ages,\nname,age\nAnn,30', { name: 'Ann', age: 30 }],
  ['Sales,,\nshop,2023,2024\nA,1,2', { shop: 'A', 2023: 1, 2024: 2 }],
])('the header of %j is told from a title', async (csv, first) => {
  expect((await toJson(csv, 'csv'))[0]).toEqual(first);
});

test('names of groups above the header are a title, and a total row is pointed out', async () => {
  const { text, notes } = await convert('Who,,What,\nname,city,n,m\nAnn,Rome,1,2\nTotal,,1,2', 'csv', 'json');
  expect(JSON.parse(text)[0]).toEqual({ name: 'Ann', city: 'Rome', n: 1, m: 2 });
  expect(notes).toEqual([
    'The title above the header was left out: "Who What".',
    'The last row, "Total", became a record like the others.',
  ]);
});

test('a quoted cell does not hide that a space follows each separator', async () => {
  expect(await toJson('a, b, c\nx, 1,"y, z"', 'csv')).toEqual([{ a: 'x', b: 1, c: 'y, z' }]);
});

describe('deep nesting', () => {
  const lists = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  const indented = (depth: number) =>
    Array.from({ length: depth }, (_, at) => `${' '.repeat(at)}a:`).join('\n');
  const aliases = Array.from({ length: 300 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}]`);

  test.each([
    ['json', 'lists', lists(10_000)],
    ['json', 'maps', '{"a":'.repeat(10_000)],
    ['yaml', 'brackets', lists(10_000)],
    ['yaml', 'dashes', `${'- '.repeat(10_000)}x`],
    ['yaml', 'indents', `${indented(2000)}\nb: 1`],
    ['yaml', 'aliases', ['k0: &k0 x', ...aliases].join('\n')],
    ['toml', 'lists', `a = ${lists(10_000)}`],
    ['toml', 'inline tables', `a = ${'{a = '.repeat(10_000)}1${'}'.repeat(10_000)}`],
    ['toml', 'dotted keys', `${'a.'.repeat(10_000)}a = 1`],
    ['toml', 'headers', `[${'a.'.repeat(10_000)}a]`],
  ])('%s of %s is refused with the limit, also in validation', async (format, _, text) => {
    const message = 'nested deeper than the limit of 200 levels';
    await expect(convert(text, format, 'json')).rejects.toThrow(message);
    const [problem] = await validate({ text, format }, { text: '{}', format: 'json' });
    expect(problem.message).toContain(message);
  });

  test("brackets in TOML's strings and comments are not nesting", async () => {
    const many = '['.repeat(300);
    const toml = `a = "\\"${many}" # ${many}\nb = '${many}'\nc = """\n${many}\n"""\nd = '''\n${many}'''`;
    expect(Object.keys(await toJson(toml, 'toml'))).toEqual(['a', 'b', 'c', 'd']);
  });

  test.each(['yaml', 'toml'])('data at the limit makes the trip through %s', async (format) => {
    const json = `${'{"a":'.repeat(200)}1${'}'.repeat(200)}`;
    expect(await toJson((await convert(json, 'json', format)).text, format)).toEqual(JSON.parse(json));
  });
});

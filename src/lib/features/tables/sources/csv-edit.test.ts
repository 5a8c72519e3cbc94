import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { TableView } from '../view/table-view';
import { applyReplacements, CellEdit, inverseOf, writeCells, type Replacement } from './csv-edit';
import { CsvTable } from './csv-table';
import { fitToRange, pastedCells } from './paste';

const applyReplacement = (text: string, one: Replacement) => applyReplacements(text, [one]);

const RUNS = { seed: 18, numRuns: 400 };
const pieces = fc.constantFrom('a', 'é', '😀', '1', '0', '.', ' x', ',', ';', '\t', '|', '"', '\n', '=');
const value = fc.array(pieces, { maxLength: 4 }).map((parts) => parts.join(''));

/** A file as a list of rows, each of which knows how it is written. Its rows start with distinct ids. */
const files = fc
  .record({
    separator: fc.constantFrom(',', ';', '\t', '|'),
    bom: fc.constantFrom('', '\uFEFF'),
    lastEnd: fc.boolean(),
    rows: fc.array(
      fc.record({
        cells: fc.array(fc.record({ value, quoted: fc.boolean() }), { minLength: 2, maxLength: 4 }),
        end: fc.constantFrom('\n', '\r\n', '\r', '\n\n'),
      }),
      { minLength: 1, maxLength: 6 },
    ),
  })
  .map(({ separator, bom, lastEnd, rows }) => {
    const write = ({ value, quoted }: { value: string; quoted: boolean }): string =>
      quoted || value.includes(separator) || /["\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
    return {
      separator,
      head: `${bom}sep=${separator}\n${['id', 'a', 'b', 'c', 'd'].join(separator)}\r\n`,
      rows: rows.map(({ cells, end }, index) => ({
        cells: [`id${index}`, ...cells.map(write)],
        end: index < rows.length - 1 || lastEnd ? end : '',
      })),
    };
  });

type File = typeof files extends fc.Arbitrary<infer T> ? T : never;

const textOf = ({ head, separator, rows }: File): string =>
  head + rows.map(({ cells, end }) => cells.join(separator) + end).join('');

/** Starts an edit as the grid does, at a position of a sorted and filtered view. */
function startEdit(file: File, pick: number, column: number, sortBy: number) {
  const table = new CsvTable(textOf(file));
  const view = new TableView(table, {
    headerRow: 0,
    sort: { column: sortBy, direction: 'descending' },
    filters: { 0: { condition: 'contains', value: 'id' } },
    notations: {},
  });
  const row = view.rowAt(pick % view.rows.length);
  return { edit: new CellEdit(table, { row, column, headerRow: 0 }), id: table.cells(row)[0]!.text };
}

/** Checks that `after` is the file with only that cell written anew, and that another parser reads it as `typed`. */
function expectOnlyCell(file: File, id: string, column: number, typed: string, after: string): void {
  const MARK = '\0';
  const old = file.rows.find(({ cells }) => cells[0] === id)!;
  const cells = Array.from({ length: Math.max(old.cells.length, column + 1) }, (_, at) =>
    at === column ? MARK : (old.cells[at] ?? ''),
  );
  const rows = file.rows.map((row) => (row === old ? { ...row, cells } : row));
  const [before = '', rest = ''] = textOf({ ...file, rows }).split(MARK);
  const written = after.slice(before.length, after.length - rest.length);
  expect(after).toBe(before + written + rest);
  expect(
    Papa.parse(`x${file.separator}${written}`, { delimiter: file.separator, newline: '\n' }).data,
  ).toEqual([['x', typed]]);
  if (old.cells[column]?.startsWith('"')) expect(written).toMatch(/^".*"$/s);
}

const place = [fc.nat(), fc.integer({ min: 1, max: 4 }), fc.nat(4)] as const;

test('an edit changes only the bytes of its cell, also in a sorted and filtered view', () => {
  fc.assert(
    fc.property(files, ...place, value, (file, pick, column, sortBy, typed) => {
      const { edit, id } = startEdit(file, pick, column, sortBy);
      const text = textOf(file);
      const replacement = edit.replacementIn(text, typed);
      expect(replacement === undefined).toBe(typed === edit.original);
      if (!replacement) return;
      const after = applyReplacement(text, replacement);
      expectOnlyCell(file, id, column, typed, after);
      expect(applyReplacement(after, inverseOf(replacement, text))).toBe(text);
    }),
    RUNS,
  );
});

test('after another writer has moved, added, changed or removed rows, an edit finds its row or is refused', () => {
  const changes = fc.array(
    fc.record({ act: fc.constantFrom('keep', 'keep', 'change', 'remove', 'copy'), rank: fc.nat(9) }),
    { minLength: 6, maxLength: 6 },
  );
  fc.assert(
    fc.property(files, ...place, changes, (file, pick, column, sortBy, acts) => {
      const { edit, id } = startEdit(file, pick, column, sortBy);
      const rows = file.rows
        .map(({ cells }, index) => ({ cells, end: '\n', ...acts[index]! }))
        .sort((a, b) => a.rank - b.rank)
        .flatMap((row) => {
          if (row.act === 'change') return { ...row, cells: [...row.cells, 'new'] };
          return { keep: [row], remove: [], copy: [row, row] }[row.act];
        });
      const changed = { ...file, rows: [{ cells: ['added', '1'], end: '\n' }, ...rows] };
      const save = (): string =>
        applyReplacement(textOf(changed), edit.replacementIn(textOf(changed), 'typed')!);
      if (acts[Number(id.slice(2))]!.act === 'keep') expectOnlyCell(changed, id, column, 'typed', save());
      else expect(save).toThrow('was changed while you were typing');
    }),
    RUNS,
  );
});

function edited(text: string, row: number, column: number, typed: string, present = text): string {
  const edit = new CellEdit(new CsvTable(text), { row, column, headerRow: 0 });
  return applyReplacement(present, edit.replacementIn(present, typed)!);
}

test('a cell gets quotes only where the file would otherwise read differently', () => {
  expect(edited('a;b\nx;1', 1, 1, '1,5')).toBe('a;b\nx;1,5');
  expect(edited('a, b\nx, 1', 1, 1, '2')).toBe('a, b\nx, 2');
  expect(edited('name\nx\ny', 2, 0, '')).toBe('name\nx\n""');
  expect(edited('a;b\r\nx;1\r\n', 1, 0, 'p\nq')).toBe('a;b\r\n"p\r\nq";1\r\n');
  expect(edited('a,b\n\nx,1', 1, 1, 'y')).toBe('a,b\n,y\nx,1');
});

test('an edit is refused if the columns were renamed, or if it would close a stray quote', () => {
  expect(() => edited('a,b\n1,2', 1, 0, '5', 'b,a\n1,2')).toThrow('header was changed');
  expect(() => edited('a,b\n"x,1\ny,2', 2, 0, ',z')).toThrow('how other cells are read');
});

test.each([
  ['21\r\n', [['21']]],
  ['\r\n', [['']]],
  [
    'a\tb\r\n\td\r\n',
    [
      ['a', 'b'],
      ['', 'd'],
    ],
  ],
  ['"two\r\nlines"\t5" nail\n', [['two\nlines', '5" nail']]],
  ['"Hi", she said', [['"Hi", she said']]],
  ["'=1+1\t'tis", [['=1+1', "'tis"]]],
])('the clipboard text %j holds the cells %j', (text, cells) => {
  expect(pastedCells(text)).toEqual(cells);
});

test('a pasted block changes only its cells, in the order on show, and can be undone', () => {
  const text = 'id;a;b;c\r\n1;"x";same;z\r\n2;keep;keep;keep\r\n3\r\n';
  const replacements = writeCells(new CsvTable(text), [3, 1], 1, [
    ['p;q', 'r'],
    ['y', 'same'],
  ]);
  const pasted = applyReplacements(text, replacements);
  expect(pasted).toBe('id;a;b;c\r\n1;"y";same;z\r\n2;keep;keep;keep\r\n3;"p;q";r\r\n');
  expect(replacements).toHaveLength(2);
  expect(replacements.map((each) => inverseOf(each, text)).reduce(applyReplacement, pasted)).toBe(text);
});

test('one pasted value fills the selection, and a block that does not fit is refused', () => {
  const [range, size] = [
    { top: 1, left: 1, bottom: 2, right: 1 },
    { rows: 3, columns: 2 },
  ];
  expect(fitToRange([['x']], range, size)).toEqual([['x'], ['x']]);
  expect(fitToRange([['x']], { ...range, top: -1 }, size)).toEqual([['x']]);
  expect(() => fitToRange([['a'], ['b'], ['c']], range, size)).toThrow('3 rows, and there is room for 2');
  expect(() => fitToRange([['a', 'b']], range, size)).toThrow('2 columns, and there is room for 1');
  expect(() => fitToRange([['a']], { ...range, bottom: 5000 }, { ...size, rows: 6000 })).toThrow(
    '2,000 cells',
  );
});

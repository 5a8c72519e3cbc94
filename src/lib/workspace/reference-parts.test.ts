import { expect, test } from 'vitest';
import { markdownTable } from './formats/markdown';
import { partsOf } from './reference-parts';

const parts = (path, text, place = {}) => partsOf({ path, text, selection: { where: '', ...place } });

test('cells come back as they were, whatever signs they hold', () => {
  const cells = ['2', '**a** | b', '', '<sup>1</sup>\n~~c~~', '| d |', '---'];
  const header = ['Row', 'A', 'B', 'C', 'D', 'E'];
  expect(parts('a.csv', `${markdownTable([header, cells])}\n[Only some.]`)).toEqual([
    { kind: 'table', header: header.map((name) => [name]), rows: [cells.map((cell) => [cell])] },
    { kind: 'text', text: ['[Only some.]'] },
  ]);
});

test("a document's marks are drawn, and a workbook's asterisks are its own", () => {
  const text = String.raw`**10<sup>6</sup>** ~~no~~ \<u>a\</u>`;
  expect(parts('a.docx', text, { page: 1 })[0].text.slice(0, 3)).toEqual([
    { mark: 'strong', children: ['10', { mark: 'sup', children: ['6'] }] },
    ' ',
    { mark: 'del', children: ['no'] },
  ]);
  expect(parts('a.docx', text, { page: 1 })[0].text.slice(3).join('')).toBe(' <u>a</u>');
  expect(parts('a.xlsx', '| 2 | **a** |\n| 3 | cut o')[0].rows).toEqual([
    [['2'], ['**a**']],
    [['3'], ['cut o']],
  ]);
});

test('source is shown as it is', () => {
  const text = '| a | ~~b~~ |\n| --- | --- |';
  expect(parts('a.md', text, { lines: [1, 2] })).toEqual([{ kind: 'text', text: [text] }]);
  expect(parts('a.log', text)).toEqual([{ kind: 'text', text: [text] }]);
});

import { expect, test } from 'vitest';
import { documentText } from './document-text';
import { passageOf } from './passages';

const TABLE = '| Item | Paid in | Paid out |\n| --- | --- | --- |\n';
const PAGES = [
  `${TABLE}| Wages | 500 |  |\n| Rent |  | 500 |\n\nSales were 4,200<sup>1</sup> or 4,2001 in an example.`,
  'Plot wanted: 17\n\nName: Test\n\n[x] Peas [ ] Beans\n\nIt costs ~~four or five~~ six pounds. Sales were up.',
];
const document = documentText({
  pages: PAGES.map((markdown, at) => ({ label: `Page ${at + 1}`, markdown })),
  pictures: [],
  omissions: [],
});

test.each([
  ['Rent 500', 1, `${TABLE}| Rent |  | 500 |`],
  ['Paid out\nWages 500', 1, `${TABLE}| Wages | 500 |  |`],
  ['| Rent | | 500 |', undefined, `${TABLE}| Rent |  | 500 |`],
  ['Rent', 1, 'Rent'],
  ['4,200<sup>1</sup>', 1, '4,200<sup>1</sup>'],
  ['an exam-\nple.\nPlot', 1, 'an example.\n\n[Page 2]\nPlot'],
  ['Plot wanted:\nName:', 2, 'Plot wanted: 17\n\nName:'],
  ['Peas Beans', 2, '[x] Peas [ ] Beans'],
  ['five six', 2, '~~five~~ six'],
  ['costs four', undefined, 'costs ~~four~~'],
  ['Sales were', 2, 'Sales were'],
])('%j on page %s is given as the Markdown has it', (selected, page, passage) => {
  expect(passageOf(document, selected, page)).toBe(passage);
});

test.each([
  ['is in two places', '500', 1],
  ['is on another page', 'Rent 500', 2],
  ['has a word that the Markdown lacks', 'Rent due 500', 1],
  ['is blank', ' ', 1],
])('there is no passage for text that %s', (_, selected, page) => {
  expect(passageOf(document, selected, page)).toBeUndefined();
});

test('the search of a text that repeats itself gives up', () => {
  expect(passageOf({ text: `${'a '.repeat(500_000)}b` }, `${'a '.repeat(5000)}b`)).toBeUndefined();
});

import { expect, test } from 'vitest';
import { filterByText } from './filter-by-text';

const titles = ['Notes on my résumé', 'Résumé draft', 'C++ (templates)', '東京の天気'];
const find = (query: string) => filterByText(titles, query, (title) => title);

test('ignores case and accents, and puts titles that begin with the query first', () => {
  expect(find('RESUME')).toEqual(['Résumé draft', 'Notes on my résumé']);
});

test('needs every word, in any order', () => {
  expect(find(' draft  résumé ')).toEqual(['Résumé draft']);
  expect(find('draft notes')).toEqual([]);
});

test('keeps a quoted phrase in order', () => {
  expect(find('"my resume"')).toEqual(['Notes on my résumé']);
  expect(find('"resume my"')).toEqual([]);
});

test('takes punctuation and unspaced scripts literally', () => {
  expect(find('c++ (')).toEqual(['C++ (templates)']);
  expect(find('天気')).toEqual(['東京の天気']);
});

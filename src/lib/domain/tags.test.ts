import { expect, test } from 'vitest';
import { parseTags, shownTags } from './tags';

test('reads tags as people type them', () => {
  expect(parseTags(' to  do,, Docs ，仕事、to do, DOCS', ['docs'])).toEqual(['to do', 'docs', '仕事']);
});

test('shows neither reserved tags nor raw ids', () => {
  const hidden = [
    'easel:imported',
    '9f86d081884c7d65',
    'automation:9f86d081884c7d65',
    '123e4567-e89b-12d3-a456-426614174000',
  ];
  expect(shownTags([...hidden, 'decade', '2026', 'client:acme'])).toEqual(['decade', '2026', 'client:acme']);
});

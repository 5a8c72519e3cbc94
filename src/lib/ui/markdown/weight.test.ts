import { expect, it } from 'vitest';
import { parseMarkdown } from '$lib/markdown/parse';
import { plainText } from '$lib/markdown/words';
import { prefixOf, piecesOf, weightOf } from './weight';

it.each([
  ['a table', `a|b\n-|-\n${'1|2\n'.repeat(1000)}`],
  ['a list in a quote', '> - item\n'.repeat(1000)],
  ['formulas', '$x$ and '.repeat(1000)],
  ['a line of 1 MB', 'word '.repeat(200_000)],
])('shows %s a batch at a time, and in the end all of it', (_, source) => {
  const blocks = parseMarkdown(source);
  for (const weight of [500, 1000, 1500])
    expect(Math.abs(weightOf(prefixOf(blocks, weight)) - weight)).toBeLessThan(20);
  expect(prefixOf(blocks, weightOf(blocks))).toBe(blocks);
});

it.each([
  ['lines', 'So $x$.\n'.repeat(2000)],
  ['marks', '**a**`b`'.repeat(2000)],
  ['one word', `a${'😀'.repeat(60_000)}`],
])('cuts a long paragraph of %s into small pieces, and loses nothing', (_, source) => {
  const [{ children }] = parseMarkdown(source);
  const pieces = piecesOf(children);
  expect(Math.max(...pieces.map(weightOf))).toBeLessThan(700);
  expect(pieces.map(plainText).join('')).toBe(plainText(children));
  expect(pieces.every((piece) => plainText(piece).isWellFormed())).toBe(true);
});

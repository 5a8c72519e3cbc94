import { expect, test } from 'vitest';
import { changesBetween, wordsBetween } from './word-diff';

const shown = (compare: typeof changesBetween, before: string, after: string, prose = true) =>
  compare(before, after, prose).map(({ from, to, text }) => `${before.slice(from, to)} → ${text}`);

test.each([
  ['a word, without its comma', 'On Monday, we left.', 'On Friday, we left.', ['Monday → Friday']],
  ['a number', 'It costs 3.50 in all.', 'It costs 3.75 in all.', ['3.50 → 3.75']],
  [
    'two words that are apart in a sentence',
    'The quick brown fox jumps over the lazy dog near the river.',
    'The slow brown fox jumps over the sleepy dog near the river.',
    ['quick → slow', 'lazy → sleepy'],
  ],
  [
    'a rewritten sentence, and not its neighbours',
    'It was late. The team has made a decision to move the launch to the spring. We went home.',
    'It was late. The group chose to delay the release until the autumn. We went home.',
    [
      'team has made a decision to move the launch to the spring → group chose to delay the release until the autumn',
    ],
  ],
  [
    'a word in each of two sentences',
    'We saw a cat. Then it ran off.',
    'We saw a dog. Soon it ran off.',
    ['cat → dog', 'Then → Soon'],
  ],
  [
    'each item of a list',
    '- red apples\n- ripe pears\n',
    '- green apples\n- hard pears\n',
    ['red → green', 'ripe → hard'],
  ],
  ['new paragraphs', 'One.\n\nFour.\n', 'One.\n\nTwo.\n\nThree.\n\nFour.\n', [' → Two.\n\nThree.\n\n']],
  ['removed paragraphs', 'One.\n\nTwo.\n\nThree.\n\nFour.\n', 'One.\n\nFour.\n', ['Two.\n\nThree.\n\n → ']],
  ['Chinese', '今天天气很好，我们去公园散步。', '今天天气很好，我们去海边散步。', ['公园 → 海边']],
  ['a whole emoji', 'We all went out 👩‍👩‍👧 today.', 'We all went out 👩‍👩‍👦 today.', ['👩‍👩‍👧 → 👩‍👩‍👦']],
])('prose: %s', (_, before, after, changes) => {
  expect(shown(changesBetween, before, after)).toEqual(changes);
});

test('code: a line is one change, which shows its words', () => {
  const [before, after] = ['draw(left,top,red);\nlet b = 2;\n', 'draw(right,top,blue);\nlet b = 3;\n'];
  expect(shown(changesBetween, before, after, false)).toEqual(['left,top,red → right,top,blue', '2 → 3']);
  expect(shown(wordsBetween, before, after, false)).toEqual(['left → right', 'red → blue', '2 → 3']);
});

test('code: an added or a removed line has its own indentation', () => {
  const short = '  total += float(row.amount)\n';
  const long = '  amount = row.amount.strip()\n  total += float(amount)\n';
  expect(shown(wordsBetween, short, long, false)[0]).toBe(' →   amount = row.amount.strip()\n');
  expect(shown(wordsBetween, long, short, false)[0]).toBe('  amount = row.amount.strip()\n → ');
});

test('code: a rewritten block is one change', () => {
  const before = 'def total(xs):\n    n = 0\n    for x in xs:\n        n += x\n    return n\n\nprint(1)\n';
  expect(
    shown(changesBetween, before, 'def total(xs):\n    return sum(xs)\n\nprint(2)\n', false),
  ).toHaveLength(2);
});

test('a very great number of changes is joined into fewer', () => {
  const before = Array.from({ length: 4500 }, (_, at) => `row ${at} of the table is old\n`).join('');
  expect(changesBetween(before, before.replaceAll('old', 'new'), false).length).toBeLessThanOrEqual(2000);
});

test('a rewritten row of a table is shown cell by cell', () => {
  expect(shown(wordsBetween, '| Whitby | 5.6 | north |\n', '| Leith | 4.1 | south |\n')).toEqual([
    'Whitby → Leith',
    '5.6 → 4.1',
    'north → south',
  ]);
});

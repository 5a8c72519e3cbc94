import { describe, expect, test } from 'vitest';
import { joinText, openFence } from './join-text';
import { lastLineOf, lastWordsOf } from './overlap';

const REPLY = `## Counting words

The script reads a file and counts its words. It needs **no** packages, only \`sys.argv\`.

\`\`\`python
def count(path):
    with open(path) as file:
        words = file.read().split()
    return len(words)

print(count("notes.txt"))
\`\`\`

| File | Words |
| --- | --- |
| notes.txt | 1200 |
| 菜单.txt | 33 |

$$
n = \\sum_{i=1}^{k} w_i
$$

1. Save it.
2. Run it, and compare the totals.

- 这个脚本会统计文件中的单词数量。
`;

const CUTS = Array.from({ length: REPLY.length - 2 }, (_, index) => index + 1);

/** The ends of the first pieces for which the join is not the reply. */
function misjoined(restOf: (start: string, rest: string) => string | undefined): string[] {
  return CUTS.flatMap((cut) => {
    const start = REPLY.slice(0, cut);
    const rest = restOf(start, REPLY.slice(cut));
    return rest === undefined || joinText(start, rest) === REPLY ? [] : start.slice(-20);
  });
}

describe('a reply that is cut at any character is whole again', () => {
  const copied = (start: string): string => start.slice(start.lastIndexOf(lastWordsOf(start)));

  test('when the model goes on from the next one', () => {
    expect(misjoined((_, rest) => rest)).toEqual([]);
  });

  test('when it copies its last words, as it is asked to', () => {
    expect(misjoined((start, rest) => (start.length > 2 ? copied(start) + rest : undefined))).toEqual([]);
  });

  test('when it starts the cut line again', () => {
    const hasBegun = (line: string): boolean => /[\p{L}\p{N}| ]/u.test(line.trimStart());
    expect(
      misjoined((start, rest) => (hasBegun(lastLineOf(start)) ? lastLineOf(start) + rest : undefined)),
    ).toEqual([]);
  });

  test.each(['```python\n', '```py\n', '```\n', 'Sure, continuing where I left off:\n\n```python\n'])(
    'when it opens the code block again with %j',
    (opening) => {
      const inCode = (start: string, rest: string): boolean =>
        !!openFence(start) && start.includes('def') && rest.includes('))\n```');
      expect(
        misjoined((start, rest) => (inCode(start, rest) ? opening + lastLineOf(start) + rest : undefined)),
      ).toEqual([]);
    },
  );

  test('when it starts from the top', () => {
    expect(misjoined((start) => (start.length > 2 ? REPLY : undefined))).toEqual([]);
  });

  test('and no repeated word shows while the rest arrives', () => {
    const start = REPLY.slice(0, REPLY.indexOf('ad().split'));
    const rest = `\`\`\`python\n${REPLY.slice(REPLY.indexOf('    with open'))}`;
    for (let length = 0; length <= rest.length; length++) {
      const shown = joinText(start, rest.slice(0, length), { arriving: true });
      expect(REPLY.slice(0, Math.max(start.length, shown.length))).toBe(shown);
    }
  });
});

test.each([
  ['the cut word', 'over the la', 'lazy dog', 'over the lazy dog'],
  ['the last words', 'jumps over the', '…over the lazy dog', 'jumps over the lazy dog'],
  ['the last line', '```\na = 1\nb = 2\n', 'b = 2\nc = 3', '```\na = 1\nb = 2\nc = 3'],
  ['a line without its indentation', '```\nif a:\n  go(', 'go(1)\n', '```\nif a:\n  go(1)\n'],
  ['a closing line', '```\n{\n  }', '  }\n}', '```\n{\n  }\n}'],
  ['a table’s head', '|a|b|\n|-|-|\n|1|2|\n|3', '|a|b|\n|-|-|\n|3|4|', '|a|b|\n|-|-|\n|1|2|\n|3|4|'],
  ['the start of a formula', '$$\na + b', '$$\n= c\n$$', '$$\na + b= c\n$$'],
  ['an apology', 'One, two, thr', 'Sorry, I was cut off.\n\ntwo, three.', 'One, two, three.'],
  ['only words that it was cut in again', 'It was a dark night', 'It was a da', 'It was a dark night'],
])('a continuation that repeats %s', (_, start, rest, whole) => {
  expect(joinText(start, rest)).toBe(whole);
});

test.each([
  ['Run it.', 'Then wait.', ' '],
  ['Put the box on the', 'box lid.', ' '],
  ['| a | b |', '| 1 | 2 |', '\n'],
  ['- milk', '- eggs', '\n'],
  ['```js\nrun();', '```\nDone.', '\n'],
  ['```js\nrun();\n```', 'Done.', '\n\n'],
  ['```python', 'import os', '\n'],
  ['```py\nif a:', '    go()', '\n'],
  ['```js\nconsole.log(1);', 'console.log(2);', '\n'],
  ['```js\nrun();\n', '```bash\nls\n```', '```\n\n'],
])('what was lost between %j and %j is put back', (start, rest, between) => {
  expect(joinText(start, rest)).toBe(start + between + rest);
});

test.each([
  ['It was 20', '20 then'],
  ['a book', 'keeper'],
  ['She had', ' had enough'],
  ['ha ha ha', ' ha ha'],
  ['```\n0,0,0\n0,0,0\n', '0,0,0\n0,0,0\n1,1,1'],
  ['```\nstep()', '\nstep()\n'],
  ['```\n    }\n', '}\n'],
  ['```html\n</div>\n', '</div>\n'],
  ['```\nname\n', 'name = 2'],
  ['```js\nf(', '...args)'],
  ['```js\nrun();\n', '```\nIt prints:\n```\n3\n```'],
  ['````md\nSo:\n', '```js\nrun();\n```\n````'],
  ['First, stop.\n\n', 'Continue with the rest.\n\nThen go.'],
])('%j and %j only look like a repeat, and nothing is dropped', (start, rest) => {
  expect(joinText(start, rest)).toBe(start + rest);
});

// Time that grew with the square of the length would pass the test's limit.
test.each([' ', '\n', '`', '|', '| -', 'a '])('long runs of %j are joined', (unit) => {
  const run = unit.repeat(100_000);
  expect(joinText(`x${run}y`, `${run}z`).endsWith('z')).toBe(true);
});

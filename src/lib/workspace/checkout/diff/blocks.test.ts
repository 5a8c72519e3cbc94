import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blocksOf } from './blocks';
import { countChanges, hunksOf } from './hunks';

const numbered = (count: number, name: string) => Array.from({ length: count }, (_, at) => `${name} ${at}\n`);
const changedLines = (before: string, after: string) => hunksOf(before, after, 0).map(({ lines }) => lines);

test('the blocks turn the old lines into the new ones, and never touch each other', () => {
  const text = fc.array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n'), { maxLength: 14 });
  fc.assert(
    fc.property(text, text, (old, now) => {
      const [result, blocks] = [[...old], blocksOf(old, now)];
      for (const [at, { oldStart, oldEnd, newStart, newEnd }] of blocks.entries()) {
        expect(oldStart).toBeGreaterThan(blocks[at - 1]?.oldEnd ?? -1);
        result.splice(newStart, oldEnd - oldStart, ...now.slice(newStart, newEnd));
      }
      expect(result).toEqual(now);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a function that begins like the next one is added and removed whole', () => {
  const [first, second] = ['@test\ndef first():\n  pass\n\n', '@test\ndef second():\n  pass\n'];
  const signed = (sign: string) => [['@test', 'def first():', '  pass', ''].map((line) => sign + line)];
  expect(changedLines(second, first + second)).toEqual(signed('+'));
  expect(changedLines(first + second, second)).toEqual(signed('-'));
});

test('a function that ends like the one above it is added whole', () => {
  const [first, second] = ['a() {\n}\n', '\nb() {\n}\n'];
  expect(changedLines(`1\n${first}`, `2\n${first}${second}`)[1]).toEqual(['+', '+b() {', '+}']);
});

test('a blank line does not cut added text in two', () => {
  expect(changedLines('a\n\nb\nc\n', 'a\nx\n\ny\n\nb\nd\n')[0]).toEqual(['+x', '+', '+y']);
});

test('a large rewrite keeps the lines that it left alone', () => {
  const old = numbered(40_000, 'old');
  const now = old.map((line, at) => (at % 100 === 0 ? line : `new ${at}\n`));
  expect(countChanges(blocksOf(old, now))).toEqual({ added: 39_600, removed: 39_600 });
});

test('thousands of small edits and a long move stay apart', () => {
  const old = numbered(20_000, 'line');
  const moved = [...old.slice(1000), ...old.slice(0, 1000)];
  const now = moved.flatMap((line, at) => (at % 10 === 5 ? [line, old[0]] : line));
  expect(countChanges(blocksOf(old, now))).toEqual({ added: 3000, removed: 1000 });
});

import { expect, test } from 'vitest';
import { formatArguments, formatTable, inspect } from './inspect';

class Point {
  x = 1;
}
const cycle: Record<string, unknown> = { name: 'a' };
cycle.self = cycle;
const revoked = Proxy.revocable({}, {});
revoked.revoke();

test.each<[unknown[], string]>([
  [['total', 3, null, undefined, -0, 2n], 'total 3 null undefined -0 2n'],
  [[{ a: [1, 'b'], 'c d': new Point() }], '{a: [1, "b"], "c d": Point {x: 1}}'],
  [[new Map([['a', new Set([1])]])], 'Map(1) {"a" => Set(1) {1}}'],
  [[cycle], '{name: "a", self: [Circular]}'],
  [[new TypeError('Bad', { cause: 'why' })], 'TypeError: Bad\nCaused by "why"'],
  [[new Date(0), /a/g, new Uint8Array(2)], '1970-01-01T00:00:00.000Z /a/g Uint8Array(2) [0, 0]'],
  [[Object.create(null), revoked.proxy, Math.max], '{} [Object] ƒ max()'],
  [[Object.defineProperty({}, 'a', { enumerable: true, get: () => expect.unreachable() })], '{a: [Getter]}'],
  [['%c%s is %d%% of %o', 'color: red', 'It', 4.5, [1], 'left'], 'It is 4% of [1] left'],
  [['%s and %s', 'one'], 'one and %s'],
  [['100%%'], '100%%'],
])('call %# of console.log is formatted', (values, text) => {
  expect(formatArguments(values)).toBe(text);
});

test('a huge value is cut', () => {
  expect(inspect(new Array(1e8))).toMatch(/, … 99999950 more\]$/);
  const wide = (depth: number): unknown => depth && new Array(50).fill(wide(depth - 1));
  expect(inspect(wide(4)).length).toBeLessThan(3000);
});

test('a table has a column for each field', () => {
  expect(formatTable([{ item: 'Tea', price: 2 }, { item: 'Coffee' }])).toBe(
    '(index)  item      price\n0        "Tea"     2\n1        "Coffee"',
  );
});

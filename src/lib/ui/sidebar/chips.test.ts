import { expect, test } from 'vitest';
import { chipsThatFit } from './chips';

const fit = (room: number) => chipsThatFit(['one', 'two', 'x'], room, (text) => text.length * 10);

test('shows as many chips as leave room for the count of the rest', () => {
  expect(fit(130)).toBe(3);
  expect(fit(129)).toBe(1);
  expect(fit(10)).toBe(1);
  expect(chipsThatFit(['one', 'two', 'three'], 140, (text) => text.length * 10)).toBe(2);
});

import { expect, test } from 'vitest';
import { MAX_SCROLL_HEIGHT, ScrollScale } from './scroll-scale';

test('in a table taller than the browser allows, the scroll bar reaches both ends and a wheel skips no row', () => {
  const scale = new ScrollScale(10_000_000 * 28, 800);
  const middle = { offset: 140_000_000, position: scale.positionOf(140_000_000) };
  expect(scale.scrollHeight).toBe(MAX_SCROLL_HEIGHT);
  expect(scale.offsetAfter({ offset: 0, position: 0 }, middle.position)).toBeCloseTo(middle.offset);
  expect(scale.offsetAfter(middle, middle.position + 100)).toBe(middle.offset + 100);
  expect(scale.offsetAfter(middle, 0)).toBe(0);
  expect(scale.offsetAfter(middle, MAX_SCROLL_HEIGHT - 800)).toBe(10_000_000 * 28 - 800);
});

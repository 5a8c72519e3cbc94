import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeToolbar } from './toolbar-placement';

const bounds = { left: 100, right: 700, top: 50, bottom: 650 };
const size = { width: 300, height: 36 };
const between = (top: number, bottom: number, left = 200) => ({ top, bottom, left, right: left + 10 });

test('the toolbar goes above the selection, below it at the top, and docks when the selection fills the editor', () => {
  expect(placeToolbar(between(300, 320), bounds, size)).toEqual({ top: 258, left: 192 });
  expect(placeToolbar(between(60, 80), bounds, size)).toEqual({ top: 86, left: 192 });
  expect(placeToolbar(between(-Infinity, Infinity), bounds, size)).toBe('docked');
  expect(placeToolbar(between(300, 320), bounds, { ...size, width: 600 })).toBe('docked');
  expect(placeToolbar(between(0, 20), bounds, size)).toBe('away');
});

test('a floating toolbar is inside the editor and clear of the selection', () => {
  const pixel = fc.integer({ min: -100, max: 900 });
  fc.assert(
    fc.property(pixel, fc.integer({ min: 20, max: 700 }), pixel, (top, height, left) => {
      const place = placeToolbar(between(top, top + height, left), bounds, size);
      if (typeof place === 'string') return;
      expect(place.top + size.height <= top || place.top >= top + height).toBe(true);
      expect(place.top >= bounds.top && place.top + size.height <= bounds.bottom).toBe(true);
      expect(place.left >= bounds.left && place.left + size.width <= bounds.right).toBe(true);
    }),
    { seed: 1 },
  );
});

import { expect, test } from 'vitest';
import { afterKey, oneCell, rangeOf } from './selection';

const SIZE = { rows: 100, columns: 5 };

/** The range after pressing keys such as "Ctrl+Shift+ArrowDown", from the third cell of the eleventh row. */
function press(...chords: string[]): number[] {
  let selection = oneCell({ row: 10, column: 2 });
  for (const chord of chords) {
    const parts = chord.split('+');
    const key = { key: parts.at(-1)!, shift: parts.includes('Shift'), modifier: parts.includes('Ctrl') };
    selection = afterKey(selection, key, SIZE, 20) ?? selection;
  }
  const { top, left, bottom, right } = rangeOf(selection, SIZE);
  return [top, left, bottom, right];
}

test('keys move the selection and extend it, and stop at the edges', () => {
  expect(press('PageDown', 'End', 'ArrowRight')).toEqual([30, 4, 30, 4]);
  expect(press('Shift+ArrowLeft', 'Ctrl+Shift+ArrowDown')).toEqual([10, 1, 99, 2]);
  expect(press('Ctrl+Home')).toEqual([0, 0, 0, 0]);
  expect(press('PageUp', 'ArrowUp', 'ArrowUp')).toEqual([-1, 2, -1, 2]);
});

test('whole columns and rows stay whole as they are extended', () => {
  expect(press('Ctrl+ ', 'Shift+ArrowRight')).toEqual([-1, 2, 99, 3]);
  expect(press('Shift+ ', 'Shift+ArrowUp')).toEqual([9, 0, 10, 4]);
  expect(press('Ctrl+a')).toEqual([-1, 0, 99, 4]);
});

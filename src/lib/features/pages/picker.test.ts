import { expect, test } from 'vitest';
import { Picker, type PickedElement } from './picker';

function start() {
  const picked: PickedElement[] = [];
  const picker = new Picker(
    () => undefined,
    (element) => picked.push(element),
  );
  const choose = (fields: object) => picker.hear({ picker: { type: 'chosen', ...fields } });
  return { picker, picked, choose };
}

test('a page gets one choice, and only while the user is selecting', () => {
  const { picker, picked, choose } = start();
  picker.hear({ picker: { type: 'ready' } });
  choose({ text: 'before' });
  picker.start();
  choose({ text: 'asked for' });
  choose({ text: 'after' });
  picker.start();
  picker.stop();
  choose({ text: 'cancelled' });
  expect(picked).toEqual([{ text: 'asked for' }]);
});

test('a choice is cut, and loses a place that is none', () => {
  const { picker, picked, choose } = start();
  picker.start();
  choose({ text: 'x'.repeat(5000), location: { path: 'a\nb', line: 1 } });
  expect(picked).toEqual([{ text: 'x'.repeat(1000) }]);
});

import { expect, test } from 'vitest';
import { Combobox } from './combobox.svelte';

const FRUIT = ['apple', 'apricot', 'banana'];

function start(completes: boolean) {
  const field = { text: '', chosen: [] as string[] };
  const combobox = new Combobox({
    query: () => field.text,
    options: () => FRUIT.filter((fruit) => fruit.startsWith(field.text)),
    choose: (fruit) => field.chosen.push(fruit),
    completes,
  });
  const press = (key: string, more = {}): boolean =>
    combobox.handleKey(Object.assign(new Event('keydown'), { key, ...more }) as KeyboardEvent);
  return { field, combobox, press };
}

test('the arrows wrap around, Enter chooses, and a new query starts at the first option', () => {
  const { field, press } = start(false);
  for (const key of ['ArrowUp', 'Enter', 'ArrowDown', 'ArrowDown', 'Enter']) expect(press(key)).toBe(true);
  field.text = 'ap';
  press('Enter');
  expect(field.chosen).toEqual(['banana', 'apricot', 'apple']);
});

test('keys that edit the text or belong to an input method are left to the field', () => {
  const { field, press } = start(false);
  for (const key of ['Home', 'End', 'ArrowLeft', 'Tab', 'Escape']) expect(press(key)).toBe(false);
  expect(press('Enter', { shiftKey: true })).toBe(false);
  expect(press('ArrowDown', { isComposing: true })).toBe(false);
  field.text = 'cherry';
  expect(press('Enter')).toBe(false);
  expect(field.chosen).toEqual([]);
});

test('a completion keeps its place, is chosen by Tab, and is hidden by Escape until the text changes', () => {
  const { field, combobox, press } = start(true);
  press('ArrowDown');
  field.text = 'ap';
  press('Tab');
  expect(field.chosen).toEqual(['apricot']);
  press('Escape');
  expect(combobox.options).toEqual([]);
  field.text = 'b';
  press('Enter');
  expect(field.chosen).toEqual(['apricot', 'banana']);
});

import { EditorState, type Transaction } from '@codemirror/state';
import { keymap, type EditorView } from '@codemirror/view';
import { expect, test } from 'vitest';
import { markdown } from '../../syntax/language';
import { keys } from './keys';

/** Presses a key with the cursor at `|`. It returns undefined if the key is left to the editor or the browser. */
function press(text: string, name: string): string | undefined {
  let state = EditorState.create({
    doc: text.replace('|', ''),
    selection: { anchor: text.indexOf('|') },
    extensions: [markdown, keys],
  });
  const view = {
    state,
    dispatch: (transaction: Transaction) => (state = transaction.state),
  } as unknown as EditorView;
  const [key, modifier] = name.split('-').reverse();
  const bindings = state
    .facet(keymap)
    .flat()
    .filter((binding) => binding.key === key);
  if (!bindings.some(({ run, shift }) => (modifier ? shift : run)?.(view))) return undefined;
  const { head } = state.selection.main;
  return `${state.sliceDoc(0, head)}|${state.sliceDoc(head)}`;
}

test.each([
  ['- a|', 'Enter', '- a\n- |'],
  ['1. a|\n2. b', 'Enter', '1. a\n2. |\n3. b'],
  ['- [x] a|', 'Enter', '- [x] a\n- [ ] |'],
  ['> a|', 'Enter', '> a\n> |'],
  ['- a\n- |', 'Enter', '- a\n\n|'],
  ['- [x] a\n- [ ] |', 'Enter', '- [x] a\n\n|'],
  ['- a\n  - b\n  - |', 'Enter', '- a\n  - b\n- |'],
  ['> - a\n> - |', 'Enter', '> - a\n>\n> |'],
  ['> a\n> |', 'Enter', '> a\n\n|'],
  ['> a\n>\n> |', 'Enter', '> a\n\n|'],
  ['a|', 'Enter', undefined],
  ['```js|\n\ntext', 'Enter', '```js\n|\n```\n\ntext'],
  ['- ```|', 'Enter', '- ```\n  |\n  ```'],
  ['```|\n\n```js\na\n```', 'Enter', '```\n|\n```\n\n```js\na\n```'],
  ['```js|\na\n```', 'Enter', undefined],
  ['- |a', 'Backspace', '|a'],
  ['- [ ] |a', 'Backspace', '|a'],
  ['> |a', 'Backspace', '|a'],
  ['- a\n- |', 'Backspace', '- a\n\n|'],
  ['- a\n- |b', 'Backspace', '- a\n\n|b'],
  ['- a\n  - |b', 'Backspace', '- a\n- |b'],
  ['- a\n- b|\n  - c', 'Tab', '- a\n  - b|\n    - c'],
  ['- a\n- |', 'Tab', '- a\n  - |'],
  ['1. a\n2. b|', 'Tab', '1. a\n   1. b|'],
  ['> - a\n> - b|', 'Tab', '> - a\n>   - b|'],
  ['- a|', 'Tab', '- a|'],
  ['1. a\n   - b|\n     c', 'Shift-Tab', '1. a\n- b|\n  c'],
  ['- a\n\t- b|', 'Shift-Tab', '- a\n- b|'],
  ['a|', 'Tab', undefined],
])('%j and %s', (before, key, after) => {
  expect(press(before, key)).toBe(after);
});

import { insertNewlineAndIndent } from '@codemirror/commands';
import type { Transaction } from '@codemirror/state';
import { keymap, type EditorView } from '@codemirror/view';
import { expect, test } from 'vitest';
import { markedText, stateOf } from '../../../../../../tests/support/marked-text';
import { keepMarksPaired } from '../../commands/paired-marks';
import { markdown } from '../../syntax/language';
import { guardTables } from '../../tables/guard';
import { keys } from './keys';

/** Presses a key with the cursor at `|`. It returns undefined if the key is left to the editor or the browser. */
function press(text: string, name: string, fallback?: typeof insertNewlineAndIndent): string | undefined {
  let state = stateOf(text.replace('|', '‸'), [markdown, guardTables, keepMarksPaired, keys]);
  const view = {
    get state() {
      return state;
    },
    dispatch: (transaction: Transaction) => (state = transaction.state),
  } as unknown as EditorView;
  const [key, modifier] = name.split('-').reverse();
  const bindings = state
    .facet(keymap)
    .flat()
    .filter((binding) => binding.key === key);
  if (!bindings.some(({ run, shift }) => (modifier ? shift : run)?.(view)) && !fallback?.(view))
    return undefined;
  return markedText(state).replace('‸', '|');
}

test.each([
  ['- a|', 'Enter', '- a\n- |'],
  ['1. a|\n2. b', 'Enter', '1. a\n2. |\n3. b'],
  ['8. a|\n9. b\n   - c', 'Enter', '8. a\n9. |\n10. b\n    - c'],
  ['> 8. a|\n> 9. b\n>\n>    c', 'Enter', '> 8. a\n> 9. |\n> 10. b\n>\n>     c'],
  ['7. a\n   1. b|\n8. c\n9. d\n   - e', 'Shift-Tab', '7. a\n8. b|\n9. c\n10. d\n    - e'],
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
  ['1. a\n2. |', 'Tab', '1. a\n   1. |'],
  ['1. a\n2. b|\n3. c', 'Tab', '1. a\n   1. b|\n2. c'],
  ['1. a\n1. b|\n1. c', 'Tab', '1. a\n   1. b|\n1. c'],
  ['1. a\n   1. b\n2. c|', 'Tab', '1. a\n   1. b\n   2. c|'],
  ['1. a\n2. «b\n3. c»\n4. d', 'Tab', '1. a\n   1. «b\n   2. c»\n2. d'],
  ['1. a\n   1. b|\n   2. c\n2. d', 'Shift-Tab', '1. a\n2. b|\n   1. c\n3. d'],
  ['- a|', 'Shift-Enter', '- a\n  |'],
  ['> 1. [ ] **a|**', 'Shift-Enter', '> 1. [ ] **a**\n>    |'],
  ['- a\n  b|', 'Shift-Enter', '- a\n  b\n  |'],
  ['- [x] a\n  b|', 'Enter', '- [x] a\n  b\n- [ ] |'],
  ['1. a\n   b|\n2. c', 'Enter', '1. a\n   b\n2. |\n3. c'],
  ['a|', 'Tab', undefined],
])('%j and %s', (before, key, after) => {
  expect(press(before, key)).toBe(after);
});

test.each([
  ['- **bold|**', '- **bold**\n- |'],
  ['- **bold |**', '- **bold**\n- |'],
  ['# *Title|*', '# *Title*\n|'],
  ['a `code|`', 'a `code`\n|'],
  ['a **|**', 'a \n|'],
  ['a **b*|* c', 'a **b**\n|c'],
  ['a **|b**', 'a \n|**b**'],
  ['**a| b**', '**a**\n|**b**'],
  ['**a *b|c* d**', '**a *b***\n|***c* d**'],
  ['**a *b|* c**', '**a *b***\n|**c**'],
  ['> **a|\n> b**', '> **a**\n> |\n> **b**'],
  ['- [a |b](u)', '- [a](u)\n- |[b](u)'],
  ['[a](u|v)', '[a](uv)\n|'],
  ['**a«b** c»d', '**a**\n|d'],
  ['## |Why', '\n|## Why'],
  ['#|# Why', '\n|## Why'],
  ['## **|Why**', '\n|## **Why**'],
  ['> ## |Why', '>\n> |## Why'],
  ['```\n**a|**\n```', '```\n**a\n|**\n```'],
])('Enter in %j breaks no marks', (before, after) => {
  expect(press(before, 'Enter', insertNewlineAndIndent)).toBe(after);
});

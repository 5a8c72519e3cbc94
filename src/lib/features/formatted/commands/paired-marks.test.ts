import { expect, test } from 'vitest';
import { afterCommands, markedText, stateOf, typing } from '../../../../../tests/support/marked-text';
import { markdown } from '../syntax/language';
import { guardTables } from '../tables/guard';
import { keepMarksPaired, prepareComposition } from './paired-marks';

test.each([
  ['a **«b c** d»e', '', 'a ‸e'],
  ['a **«b c** d»e', 'x', 'a **x‸**e'],
  ['a **«b»** c', '', 'a ‸ c'],
  ['a **«b»** c', 'x', 'a **x‸** c'],
  ['«a **b»** c', '', '‸ c'],
  ['**a «b** c»d', '', '**a** ‸d'],
  ['**a «b»**', '', '**a** ‸'],
  ['**«a» b**', '', '‸ **b**'],
  ['«a **b» c**', 'x', 'x‸ **c**'],
  ['**a«b** c **d»e**', '', '**a‸e**'],
  ['**a«b** c»', ' ', '**a** ‸'],
  ['***«a*** b»', '', '‸'],
  ['**a *«b»***', '', '**a** ‸'],
  ['~~a«b~~\n\n`c»d`', '', '~~a~~‸`d`'],
  ['[a«b](u) c»', '', '[a](u)‸'],
  ['«a [b»c](u)', '', '‸[c](u)'],
  ['[a](«u»)', 'v', '[a](v‸)'],
  ['**a«b»c**', '', '**a‸c**'],
  ['| **a«b** | *c»d* |\n| - | - |', '', '| **a**‸ | *d* |\n| - | - |'],
])('%j replaced with %j', (before, typed, after) => {
  const state = stateOf(before, [markdown, guardTables, keepMarksPaired]);
  expect(markedText(afterCommands(state, typing(typed)))).toBe(after);
});

test.each([
  ['a **«b c** d»e', 'a **語‸**e'],
  ['**«b** c»', '**語‸**'],
  ['«a **b» c**', '語‸ **c**'],
  ['**a«b** c **d»e**', '**a語‸e**'],
  ['~~a«b~~\n\n`c»d`', '~~a語‸~~`d`'],
  ['[a«b](u) c»', '[a語‸](u)'],
  ['**a«b»c**', '**a語‸c**'],
  ['| **a«b** c» | d |\n| - | - |', '| **a語‸** | d |\n| - | - |'],
])('an input method composes over %j', (before, after) => {
  const state = stateOf(before, [markdown, guardTables, keepMarksPaired]);
  expect(markedText(afterCommands(state, prepareComposition, typing('語', 'input.type.compose')))).toBe(
    after,
  );
});

import { EditorSelection, type StateCommand } from '@codemirror/state';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';
import { afterCommands, markedText, stateOf, typing } from '../../../../../tests/support/marked-text';
import { markdown } from '../syntax/language';
import { guardTables } from '../tables/guard';
import { pendingStyles } from './pending';
import { isStyled, toggleStyle } from './inline';
import { insertFootnote, insertFormula, insertPicture, insertRule, insertTable } from './insert';
import { FORMAT_COMMANDS, type FormatName } from './by-name';
import { completeAddress, linkAddress, removeLink, setLink } from './links';

const run = (text: string, ...commands: StateCommand[]): string =>
  markedText(afterCommands(stateOf(text, markdown), ...commands));

const CASES: [FormatName, before: string, after: string][] = [
  ['Bold', 'a «b» c', 'a **«b»** c'],
  ['Bold', 'a« b »c', 'a **«b»** c'],
  ['Bold', 'a **«b»** c', 'a «b» c'],
  ['Bold', 'a «__b__» c', 'a «b» c'],
  ['Bold', '**a «b» c**', '**a** «b» **c**'],
  ['Bold', '«a **b» c**', '**«a b» c**'],
  ['Bold', '**a**«b»', '**a«b»**'],
  ['Bold', '«**a** **b**»', '«a b»'],
  ['Bold', '*«a»*', '***«a»***'],
  ['Italic', '***«a»***', '**«a»**'],
  ['Bold', '***«a»***', '*«a»*'],
  ['Bold', '[a «b](u) c»', '[a **«b**](u) **c»**'],
  ['Bold', '`a «b` c»', '**`a «b` c»**'],
  ['Bold', 'x $a «+ b$ y»', 'x **«$a + b$ y»**'],
  ['Bold', 'a«, b»', 'a«, **b»**'],
  ['Bold', '他说«「好」»了', '他说**«「好」»**了'],
  ['Bold', '«# a\n\n- [ ] b\n> c\n\n```\nd\n```»', '# **«a**\n\n- [ ] **b**\n> **c»**\n\n```\nd\n```'],
  ['Bold', '«| a | b |\n| - | - |\n| c |» d |', '| **«a** | **b** |\n| - | - |\n| **c»** | d |'],
  ['Bold', '**a «b\nc» d**', '**a** «b\nc» **d**'],
  ['Bold', 'a wo‸rd', 'a **wo‸rd**'],
  ['Bold', 'a **wo‸rd**', 'a wo‸rd'],
  ['Bold', 'a ‸', 'a **‸**'],
  ['Bold', 'a **‸**', 'a ‸'],
  ['Italic', 'a **‸**', 'a ***‸***'],
  ['Italic', 'a ***‸***', 'a **‸**'],
  ['Bold', 'a **b‸**', 'a **b**‸'],
  ['Bold', 'a **b ‸**', 'a **b** ‸'],
  ['Bold', '```\na ‸\n```', '```\na ‸\n```'],
  ['Strikethrough', '«a»', '~~«a»~~'],
  ['Code', '«a **b**»', '`«a` **`b`**»'],
  ['Code', '«a`b»', '`` «a`b» ``'],
  ['Code', '`a «b» c`', '`a` «b» `c`'],
  ['Heading 2', 'a‸', '## a‸'],
  ['Heading 2', '‸', '## ‸'],
  ['Heading 2', '# a‸ #', '## a‸'],
  ['Heading 2', '## a‸', 'a‸'],
  ['Heading 2', 'a‸\n===\nb', '## a‸\nb'],
  ['Heading 1', '> - a‸', '> # a‸'],
  ['Heading 1', '```\na‸\n```', '```\na‸\n```'],
  ['Bulleted list', '«a\n\nb\n»c', '- «a\n\n- b\n\n»c'],
  ['Bulleted list', '- a\n- b‸\n- c', '- a\n\nb‸\n\n- c'],
  ['Numbered list', '«- a\n  - b\n  - c\n- d»', '«1. a\n   1. b\n   2. c\n2. d»'],
  ['Bulleted list', '«It ended in\n1986. Then»', '- «It ended in\n- 1986. Then»'],
  ['Heading 2', 'It ended in\n1986. Then‸', 'It ended in\n## 1986. Then‸'],
  ['Heading 2', '[^1]: a‸', '[^1]: a‸'],
  ['Numbered list', '«a\n\n[^1]: b»', '1. «a\n\n[^1]: b»'],
  ['Numbered list', '4) a\nb‸', '4) a\n5) b‸'],
  ['Task list', '«- [x] a\n- b»', '«- [x] a\n- [ ] b»'],
  ['Quote', '«a\n\nb»\nc', '> «a\n>\n> b»\n\nc'],
  ['Quote', '> a\n> b‸', '> a\n\nb‸'],
  ['Quote', '| a‸ |\n| - |', '> | a‸ |\n> | - |'],
];

test.each(CASES)('%s on %j', (name, before, after) => {
  expect(run(before, FORMAT_COMMANDS[name])).toBe(after);
});

test.each<[string, FormatName[], string]>([
  ['‸\n\nb', ['Bold'], '**a‸**\n\nb'],
  ['- ‸b', ['Strikethrough'], '- ~~a‸~~b'],
  ['> ‸', ['Code', 'Bold', 'Italic'], '> ***`a‸`***'],
  ['‸', ['Bold', 'Bold'], 'a‸'],
  ['| h |\n| - |\n‸', ['Bold'], '| h |\n| - |\n\n**a‸**'],
])('at the start of a line, marks wait for the first character: %j %j', (before, names, after) => {
  const start = stateOf(before, [markdown, guardTables, pendingStyles]);
  const chosen = afterCommands(start, ...names.map((name) => FORMAT_COMMANDS[name]));
  expect(markedText(chosen)).toBe(before);
  expect(isStyled(chosen, 'StrongEmphasis')).toBe(after.includes('**'));
  expect(markedText(afterCommands(chosen, typing('a')))).toBe(after);
});

test.each(['StrongEmphasis', 'Emphasis', 'Strikethrough', 'InlineCode'] as const)(
  'an address does not have the style %s, and does not take it',
  (style) => {
    const text = '[a](https://«example».test)';
    expect(isStyled(stateOf(text, markdown), style)).toBe(false);
    expect(run(text, toggleStyle(style))).toBe(text);
  },
);

test('commands work on source, which has no syntax of its own', () => {
  expect(markedText(afterCommands(stateOf('~~«a»~~', []), FORMAT_COMMANDS.Strikethrough))).toBe('«a»');
});

/** Each letter that the app shows, in upper case if it has the mark. */
function letters(node: Block | Inline, mark: string, isMarked = false): string {
  const inside = isMarked || node.kind === mark;
  if ('text' in node) return inside ? node.text.toUpperCase() : node.text;
  return childNodesOf(node)
    .map((child) => letters(child, mark, inside))
    .join('');
}

test('any toggles on whole words style just those words, and show no stray mark', () => {
  const words = ['a', 'b', 'c', 'd', 'e'];
  const word = fc.nat(words.length - 1);
  const styles = { StrongEmphasis: 'strong', Emphasis: 'em', Strikethrough: 'del' } as const;
  const step = fc.tuple(fc.constantFrom(...(Object.keys(styles) as (keyof typeof styles)[])), word, word);
  fc.assert(
    fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
      let state = stateOf(words.join(' '), markdown);
      const expected = { StrongEmphasis: [...words], Emphasis: [...words], Strikethrough: [...words] };
      for (const [style, ...ends] of steps) {
        const [first, last] = [Math.min(...ends), Math.max(...ends)];
        const at = (index: number): number => state.doc.toString().indexOf(words[index]!);
        state = state.update({ selection: EditorSelection.single(at(first), at(last) + 1) }).state;
        const wasOn = expected[style].slice(first, last + 1).every((each) => each < 'a');
        expect(isStyled(state, style)).toBe(wasOn);
        for (let index = first; index <= last; index++)
          expected[style][index] = wasOn ? words[index]! : words[index]!.toUpperCase();
        state = afterCommands(state, toggleStyle(style));
        const [block] = parseMarkdown(state.doc.toString());
        for (const [each, mark] of Object.entries(styles))
          expect(letters(block!, mark), state.doc.toString()).toBe(expected[each as typeof style].join(' '));
      }
    }),
    { seed: 1, numRuns: 120 },
  );
});

describe('links', () => {
  test.each([
    ['«a **b**»', 'https://x.test/a (1)', '[a **b**](https://x.test/a%20\\(1\\))‸'],
    ['[a‸](old "Title")', 'new.md', '[a‸](new.md "Title")'],
    ['[a‸][ref]', 'new.md', '[a‸](new.md)'],
    ['«a [b](u) c»', 'v', '[a b c](v)‸'],
    ['«a [b»](u) c', 'v', '[a b](v)‸ c'],
    ['[«a»](u) b', 'v', '[a](v)‸ b'],
    ['Hi!«a»', 'v', 'Hi\\![a](v)‸'],
    ['‸', 'mailto:a@x.test', '[a@x.test](mailto:a@x.test)‸'],
  ])('%j to %s', (before, address, after) => expect(run(before, setLink(address))).toBe(after));

  test('are read and removed', () => {
    expect(linkAddress(stateOf('[«a»](b\\(1\\).md)', markdown))).toBe('b(1).md');
    expect(linkAddress(stateOf('[s‸ic]', markdown))).toBeUndefined();
    expect(run('x [**a‸**](u) y', removeLink)).toBe('x **a‸** y');
  });

  test('typed addresses are completed, and names of files are not', () => {
    expect(
      ['example.com', 'www.x.test', 'a@x.org', 'notes.md', 'a/b.md', '#top'].map(completeAddress),
    ).toEqual(['https://example.com', 'https://www.x.test', 'mailto:a@x.org', 'notes.md', 'a/b.md', '#top']);
  });
});

test('blocks are inserted after the present one, with blank lines around them', () => {
  expect(run('«a»\nb\n\nc', insertRule)).toBe('a\nb\n\n---\n\n‸c');
  expect(run('a\n‸\nb', insertFormula)).toBe('a\n\n$$\n«a^2 + b^2 = c^2»\n$$\n\nb');
  expect(run('‸', insertTable, typing('x'))).toMatch(/^\| x‸ \| {2}\| {2}\|\n\| --- /);
  expect(run('| a‸ |\n| - |', insertPicture('![](p.png)'))).toBe('| a![](p.png)‸ |\n| - |');
  expect(run('a‸ b[^1]\n\n[^1]: c\n', insertFootnote)).toBe('a[^2] b[^1]\n\n[^1]: c\n\n[^2]: ‸');
});

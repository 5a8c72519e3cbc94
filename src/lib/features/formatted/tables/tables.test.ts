import { insertBlankLine, moveLineUp } from '@codemirror/commands';
import { syntaxTree } from '@codemirror/language';
import type { StateCommand } from '@codemirror/state';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Block, Inline, Table } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';
import { afterCommands, markedText, stateOf, typing } from '../../../../../tests/support/marked-text';
import { markdown } from '../syntax/language';
import { addColumn, addRow, alignColumn, deleteColumn, deleteRow, deleteTable } from './commands';
import { keepCursorInCells, moveByCell, moveDownOrAdd } from './cursor';
import { guardTables } from './guard';
import { tableAt } from './model';

const EDITOR = [markdown, guardTables, keepCursorInCells];
const run = (text: string, ...commands: StateCommand[]): string =>
  markedText(afterCommands(stateOf(text, EDITOR), ...commands));

const erase =
  (step: number): StateCommand =>
  ({ state, dispatch }) => {
    const { from, to, empty } = state.selection.main;
    const other = Math.max(0, Math.min(state.doc.length, from + step));
    const changes = empty ? { from: Math.min(from, other), to: Math.max(from, other) } : { from, to };
    dispatch(state.update({ changes, selection: { anchor: changes.from }, userEvent: 'delete' }));
    return true;
  };
const arrow =
  (step: number): StateCommand =>
  ({ state, dispatch }) => {
    dispatch(state.update({ selection: { anchor: state.selection.main.head + step }, userEvent: 'select' }));
    return true;
  };
const [backspace, tab, enter] = [erase(-1), moveByCell(1), moveDownOrAdd];

function tablesIn(nodes: (Block | Inline)[]): Table[] {
  return nodes.flatMap((node) => (node.kind === 'table' ? node : tablesIn(childNodesOf(node))));
}

const HEAD = '| a | b |\n| - | - |\n';

describe('syntax', () => {
  const line = fc.constantFrom(
    ...[
      '| a | b |',
      'a | b',
      '|---|:-:|',
      '--- | ---',
      '| `a|b` | c |',
      '| a |',
      '|-|',
      '',
      'text',
      '# h',
      '> q',
    ],
    ...['> | a | b |', '> |-|-|', '- item', '  | a | b |', '  |-|-|', '1. x', '```', '12 | 3'],
  );
  const text = fc.array(line, { minLength: 2, maxLength: 7 }).map((lines) => lines.join('\n'));

  test('finds the tables that the app shows', () => {
    fc.assert(
      fc.property(text, (source) => {
        const state = stateOf(source, markdown);
        const found: number[][] = [];
        syntaxTree(state).iterate({
          enter({ name, from }) {
            const table = name === 'Table' && tableAt(state, from);
            if (table) found.push([table.columns, table.last - table.ruler]);
          },
        });
        expect(found).toEqual(
          tablesIn(parseMarkdown(source)).map(({ align, rows }) => [align.length, rows.length]),
        );
      }),
      { seed: 1, numRuns: 1500 },
    );
  });

  test('is the same after an edit to a long table as when parsed anew', () => {
    const start = stateOf(HEAD + '| **c** | `d|e` |\n'.repeat(700), markdown);
    fc.assert(
      fc.property(
        fc.oneof(fc.nat(40), fc.nat(start.doc.length)),
        fc.constantFrom('x', '|', '\n', '\n\n'),
        (at, typed) => {
          const state = afterCommands(start.update({ selection: { anchor: at } }).state, typing(typed));
          expect(String(syntaxTree(state))).toBe(String(markdown.parser.parse(state.doc.toString())));
        },
      ),
      { seed: 1, numRuns: 15 },
    );
  });
});

test.each<[string, string, StateCommand[], string]>([
  ['only the cell changes', '|a‸   |  b|\n|-|-|', [typing('x')], '|ax‸   |  b|\n|-|-|'],
  ['a pipe is escaped', `${HEAD}| c‸ | d |`, [typing('|')], `${HEAD}| c\\|‸ | d |`],
  [
    'pasted lines stay in the cell',
    `${HEAD}| ‸ | d |`,
    [typing('x\ny\n', 'input.paste')],
    `${HEAD}| x<br>y‸ | d |`,
  ],
  ['a backslash escapes no border', `${HEAD}|c‸|d|`, [typing('\\')], `${HEAD}|c\\‸ |d|`],
  [
    'a pipe that loses its code is escaped',
    `${HEAD}| \`‸c|e\` | d |`,
    [backspace],
    `${HEAD}| ‸c\\|e\` | d |`,
  ],
  ['Backspace stops at the border', `${HEAD}| c | ‸d |`, [backspace], `${HEAD}| c | ‸d |`],
  ['an emptied cell keeps its place', `${HEAD}c‸ | d`, [backspace], `${HEAD}|‸ | d`],
  ['a cell starts no list', `${HEAD}«c» | d`, [typing('-')], `${HEAD}|-‸ | d`],
  ['typing over cells keeps them', `${HEAD}| c«c | d»d |`, [typing('x')], `${HEAD}| cx‸ | d |`],
  ['covered rows go', `${HEAD}| c | «d |\n| e | f |\n| g» | h |`, [backspace], `${HEAD}| c | ‸ |\n|  | h |`],
  [
    'the header outlives the text above',
    'x«x\n\n| a» | b |\n| - | - |',
    [backspace],
    'x‸\n|  | b |\n| - | - |',
  ],
  ['a covered table goes', `«x\n\n${HEAD}\ny»`, [typing('z')], 'z‸'],
  ['text below does not join', `${HEAD}\n‸x`, [backspace], `${HEAD}‸\nx`],
  ['typing below starts a paragraph', `${HEAD}‸`, [typing('x')], `${HEAD}\nx‸`],
  ['a row can be typed by hand', `${HEAD}‸`, [...'| c | d |'].map((key) => typing(key)), `${HEAD}| c | d |‸`],
  ['Enter after the ruler starts a row', `${HEAD.trim()}‸`, [enter, typing('c')], `${HEAD}| c‸ |  |`],
  ['Enter after the last pipe starts a row', `${HEAD}| c | d |‸`, [enter], `${HEAD}| c | d |\n| ‸ |  |`],
  [
    'a new row can be typed over by hand',
    `${HEAD}| ‸ |  |`,
    [...'| c | d |'].map((key) => typing(key)),
    `${HEAD}| c | d |‸`,
  ],
  ['no blank line parts the header from its ruler', '| a‸ |\n| - |', [insertBlankLine], '| a‸ |\n| - |'],
  ['the first row stays under the ruler', `${HEAD}| c‸ | d |`, [moveLineUp], `${HEAD}| c‸ | d |`],
  ['arrows skip the pipes', `${HEAD}| c‸ | d |`, [arrow(1)], `${HEAD}| c | ‸d |`],
  ['arrows skip the ruler', `${HEAD}| ‸c | d |`, [arrow(-1)], '| a | b‸ |\n| - | - |\n| c | d |'],
  ['Tab fills a short row', `${HEAD}| c‸ |`, [tab], `${HEAD}| c | ‸ |`],
  ['Tab adds a row', '> | a‸ |\n> | - |', [tab], '> | a |\n> | - |\n> | ‸ |'],
  ['Enter adds a row', `${HEAD}| c | d‸ |`, [enter], `${HEAD}| c | d |\n|  | ‸ |`],
  ['Enter twice leaves', `${HEAD}| c | d‸ |`, [enter, enter], `${HEAD}| c | d |\n\n‸`],
  ['a column is added', 'a‸ | b\n--|--\nc', [addColumn('after')], 'a | ‸ | b\n--| --- |--\nc |  |'],
  ['a column is deleted', 'a‸ | b\n--|--\nc | d', [deleteColumn], '| b‸\n|--\n| d'],
  ['a row replaces the header', '| a‸ | b |\n| - | - |\nc | d', [deleteRow], '| c‸ | d |\n| - | - |'],
  ['a column is aligned', '| a | b‸ |\n|---|-----|', [alignColumn('center')], '| a | b‸ |\n|---|:---:|'],
  ['a table is deleted', 'x\n\n| a‸ |\n| - |\n\ny', [deleteTable], 'x\n\n‸y'],
])('%s', (_, before, commands, after) => {
  expect(run(before, ...commands)).toBe(after);
});

test('no keys in a cell change the columns of a table, or the text around it', () => {
  const key = fc.oneof(
    fc.constantFrom('x', ' ', '|', '\\', '`', '$', '- ', '# ', 'a\nb', '> ').map((text) => typing(text)),
    fc.constantFrom(backspace, backspace, erase(1), tab, moveByCell(-1), addRow('above'), addRow('below')),
  );
  const table = fc.constantFrom(
    '| a‸ | b |\n| - | - |\n| `c|e` | d |',
    'a‸|b\n-|-\nc|d',
    '|‸||\n|-|-|\n|c\\||d|',
  );
  fc.assert(
    fc.property(table, fc.array(key, { maxLength: 14 }), (start, keys) => {
      const text = afterCommands(stateOf(`above\n\n${start}\n\nbelow`, EDITOR), ...keys).doc.toString();
      const blocks = parseMarkdown(text);
      expect(
        blocks.map(({ kind }) => kind),
        text,
      ).toEqual(['paragraph', 'table', 'paragraph']);
      expect(tablesIn(blocks)[0]?.header, text).toHaveLength(2);
      expect(text).toMatch(/^above\n\n[^]*\n\nbelow$/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a change from the agent or another device passes the guard as it is', () => {
  const state = stateOf(`${HEAD}| c‸ | d |`, EDITOR);
  const changes = [{ from: 3, to: 14, insert: '|\n' }];
  expect(state.update({ changes }).changes).toEqual(state.changes(changes));
});

test.each([
  ['x', '| c | d | x |', '| c | d | y |'],
  ['|', '| c | d |', '| c | d |'],
])('replacing %j, which cannot be seen in %j, adds nothing to a cell', (found, row, after) => {
  const state = stateOf(HEAD + row, EDITOR);
  const from = HEAD.length + row.indexOf(found);
  const changes = { from, to: from + 1, insert: 'y' };
  expect(state.update({ changes, userEvent: 'input.replace.all' }).newDoc.toString()).toBe(HEAD + after);
});

import { deleteCharBackward, insertNewlineAndIndent } from '@codemirror/commands';
import { EditorState, type Transaction } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { expect, test } from 'vitest';
import { keepLineEnds } from './line-ends';

/** Presses keys with the cursor at `|`. `\n` is Enter, and `\b` is Backspace. */
function afterKeys(text: string, keys: string) {
  const editor = {
    state: EditorState.create({
      doc: text.replace('|', ''),
      selection: { anchor: text.indexOf('|') },
      extensions: [EditorState.lineSeparator.of('\n'), keepLineEnds],
    }),
    dispatch: (transaction: Transaction) => void (editor.state = transaction.state),
  };
  for (const key of keys) {
    if (key === '\n') insertNewlineAndIndent(editor);
    else if (key === '\b') deleteCharBackward(editor as EditorView);
    else
      editor.dispatch(editor.state.update(editor.state.replaceSelection(key), { userEvent: 'input.type' }));
  }
  return editor.state.doc.toString();
}

test.each([
  ['typing after a carriage return', 'a\r|\nb\n', 'xy', 'axy\r\nb\n'],
  ['typing before one', 'a|\r\nb\n', 'xy', 'axy\r\nb\n'],
  ['Enter after one', 'a\r|\nb\n', '\nxy', 'a\r\nxy\r\nb\n'],
  ['Enter before one', 'a|\r\nb\n', '\nxy', 'a\r\nxy\r\nb\n'],
  ['Enter within its line', 'a|c\r\nb\n', '\nx', 'a\r\nxc\r\nb\n'],
  ['Enter in a line without one', 'a\r\nb|\n', '\nx', 'a\r\nb\nx\n'],
  ['joining two lines', 'a\r\n|b\n', '\b', 'ab\n'],
  ['deleting an empty line', 'a\r\n|\nb\n', '\b', 'a\r\nb\n'],
  ['typing before a byte order mark', '|\ufeffa\n', 'xy\n', '\ufeffxy\na\n'],
  ['Enter before a byte order mark', '|\ufeffa\n', '\nx', '\ufeff\nxa\n'],
])('%s leaves the other lines as they were', (_, text, keys, expected) => {
  expect(afterKeys(text, keys)).toBe(expected);
});

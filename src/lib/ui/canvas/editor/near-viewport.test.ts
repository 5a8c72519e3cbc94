import { ensureSyntaxTree, Language } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { grammarFor } from '$lib/markdown/highlight';
import { parsedNearViewport } from './near-viewport';

const doc = 'print("row")\n'.repeat(6000);

test.each([
  ['the middle', 13 * 3000],
  ['the end', doc.length],
])('a parse that is under way when the user scrolls to %s goes on to there', async (_, to) => {
  const python = await grammarFor('python')!.load();
  const state = EditorState.create({ doc, extensions: parsedNearViewport(python) });
  ensureSyntaxTree(state, 3000, Infinity);
  // These are the steps of CodeMirror's background parser, which yields to input.
  const { context } = state.field(Language.state);
  context.updateViewport({ from: 0, to: 5000 });
  expect(context.work(() => true)).toBe(false);
  context.updateViewport({ from: to - 1000, to });
  context.work(() => false);

  expect(context.tree.resolve(to - 5).name).toBe('String');
});

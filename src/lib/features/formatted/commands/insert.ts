/** Inserts what would otherwise need a knowledge of Markdown. Nothing that is selected is lost. */
import type { EditorState, StateCommand } from '@codemirror/state';
import { apply, nodeAround, treeOf } from './apply';

/** The end of the top-level block that has the cursor, or of the cursor's line if that is blank. */
function blockEnd(state: EditorState): number {
  const line = state.doc.lineAt(state.selection.main.to);
  let node = treeOf(state).resolveInner(line.to, -1);
  while (node.parent?.parent) node = node.parent;
  return node.parent && line.text.trim() ? state.doc.lineAt(node.to).to : line.to;
}

/** Adds a block after the one that has the cursor, with blank lines around it, and selects its `placeholder`. */
function insertBlock(before: string, placeholder = '', after = ''): StateCommand {
  return (target) => {
    const { state } = target;
    const from = blockEnd(state);
    const missing = (breaks: RegExpExecArray | null): string => '\n'.repeat(2 - (breaks?.[0].length ?? 0));
    const above = from === 0 ? '' : missing(/\n*$/.exec(state.sliceDoc(Math.max(0, from - 2), from)));
    const below = missing(/^\n*/.exec(state.sliceDoc(from, from + 2)));
    const insert = above + before + placeholder + after + below;
    const anchor = from + above.length + before.length;
    const selection = after
      ? { anchor, head: anchor + placeholder.length }
      : { anchor: from + insert.length + 2 - below.length };
    return apply(target, { changes: { from, insert }, selection });
  };
}

export const insertTable = insertBlock('| ', '', ` |  |  |\n| --- | --- | --- |${'\n|  |  |  |'.repeat(2)}`);
export const insertFormula = insertBlock('$$\n', 'a^2 + b^2 = c^2', '\n$$');
export const insertCodeBlock = insertBlock('```\n', '', '\n```');
export const insertRule = insertBlock('---');

/** In a table the picture goes in the cell, and elsewhere in a paragraph of its own. */
export function insertPicture(markdown: string): StateCommand {
  return (target) => {
    const { to } = target.state.selection.main;
    if (!nodeAround(treeOf(target.state), to, 0, /^Table$/)) return insertBlock(markdown)(target);
    return apply(target, {
      changes: { from: to, insert: markdown },
      selection: { anchor: to + markdown.length },
    });
  };
}

/** Puts the next free number after the selection, and goes to its note at the end of the document. */
export const insertFootnote: StateCommand = (target) => {
  const { doc, selection } = target.state;
  const text = doc.toString();
  const numbers = Array.from(text.matchAll(/\[\^(\d{1,6})\]/g), ([, digits]) => Number(digits));
  const mark = `[^${numbers.reduce((a, b) => Math.max(a, b), 0) + 1}]`;
  const breaks = selection.main.to === doc.length ? 0 : (/\n*$/.exec(text.slice(-2))?.[0].length ?? 0);
  const note = `${'\n'.repeat(2 - breaks)}${mark}: `;
  return apply(target, {
    changes: [
      { from: selection.main.to, insert: mark },
      { from: doc.length, insert: note },
    ],
    selection: { anchor: doc.length + mark.length + note.length },
  });
};

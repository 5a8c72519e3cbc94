/** Makes the cursor's place one at which a line can end without parting any marks from their text. */
import type { ChangeSpec, EditorState, Transaction } from '@codemirror/state';
import { textOf } from '../syntax/definitions';
import { nodeAround, treeOf, type Target } from './apply';
import { contentOf, marksOf, wrappersAt } from './runs';

interface Break {
  /** Where the line can end, once the changes are made. */
  at: number;
  changes?: ChangeSpec;
}

/** Marks that do not count yet, since they have nothing or a space before the cursor, as in `**bold ‸**`. */
function closeUnfinished(state: EditorState, at: number): Break {
  const line = state.doc.lineAt(at);
  const closers = /^[*~`]+(?=\s|$)/.exec(state.sliceDoc(at, line.to))?.[0];
  if (!closers || wrappersAt(state, at + closers.length - 1).length > 0) return { at };
  const before = state.sliceDoc(line.from, at);
  const openers = [...closers].reverse().join('');
  const to = at + closers.length;
  if (before.endsWith(` ${openers}`))
    return { at: at - openers.length, changes: { from: at - openers.length, to } };
  const from = line.from + before.trimEnd().length;
  return from < at && before.includes(openers)
    ? { at: from + closers.length, changes: { from, to, insert: closers } }
    : { at };
}

/** At the edge of styled text or a link, the break moves outside it. Within, it is closed and opened again. */
function outsideWrappers(state: EditorState, position: number): Break {
  const wrappers = wrappersAt(state, position);
  const outermost = wrappers.at(-1);
  if (!outermost) return closeUnfinished(state, position);
  let at = position;
  let [openers, closers] = ['', ''];
  for (const node of wrappers) {
    const { from, to } = contentOf(node);
    if (!closers && at >= to) at = node.to;
    else if (!closers && at <= from) at = node.from;
    else {
      const [opener = '', closer = ''] = marksOf(node).map((mark) => textOf(state, mark));
      [openers, closers] = [opener + openers, closers + closer];
    }
  }
  if (!closers) return { at };
  // A mark counts only beside a word, which may be on another line.
  const before = state.sliceDoc(outermost.from, at).replace(/\n[\s>]*$/, '');
  const from = outermost.from + before.trimEnd().length;
  const to = at + (/^[ \t]*(?:\n[\s>]*)?/.exec(state.sliceDoc(at, outermost.to))?.[0].length ?? 0);
  const gap = state.sliceDoc(from, to).replace(/^[ \t]+/, '');
  return { at: from + closers.length, changes: { from, to, insert: closers + gap + openers } };
}

/** Before the first word of a heading, the break goes before its marks. */
function outsideHeading(state: EditorState, at: number): number {
  const heading = nodeAround(treeOf(state), at, 0, /^ATXHeading/);
  return heading && /^#+\s*$/.test(state.sliceDoc(heading.from, at)) ? heading.from : at;
}

function moveBreak(state: EditorState): Transaction | undefined {
  const { head } = state.selection.main;
  if (nodeAround(treeOf(state), head, 0, /^(?:FencedCode|CodeBlock|BlockMath|FrontMatter)$/))
    return undefined;
  const atom = nodeAround(treeOf(state), head, 0, /^(?:Image|InlineMath|Autolink|FootnoteReference)$/);
  const { at, changes } = outsideWrappers(state, atom?.to ?? head);
  const anchor = changes ? at : outsideHeading(state, at);
  if (anchor === head && !changes) return undefined;
  return state.update({ changes, selection: { anchor }, userEvent: 'input' });
}

/** Runs before the commands for Enter, and leaves the key to them. It reads the target's state anew after each step. */
export function prepareBreak(target: Target): false {
  const { readOnly, selection } = target.state;
  if (readOnly || selection.ranges.length > 1) return false;
  if (!selection.main.empty)
    target.dispatch(
      target.state.update(target.state.replaceSelection(''), { userEvent: 'delete.selection' }),
    );
  const move = moveBreak(target.state);
  if (move) target.dispatch(move);
  return false;
}

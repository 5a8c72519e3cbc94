/** The keys that continue, end and nest lists and quotes, and that follow links. */
import { indentLess, indentMore } from '@codemirror/commands';
import { deleteMarkupBackward, insertNewlineContinueMarkupCommand } from '@codemirror/lang-markdown';
import { syntaxTree } from '@codemirror/language';
import {
  EditorSelection,
  Prec,
  type ChangeSpec,
  type EditorState,
  type Extension,
  type StateCommand,
} from '@codemirror/state';
import { keymap, type Command } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import { holdsFences } from '$lib/markdown/fences';
import type { Target } from '../../commands/apply';
import { prepareBreak } from '../../commands/line-break';
import { textOf } from '../../syntax/definitions';
import { languageOfCode } from './code';
import { followLinkAt } from './follow';
import { CODE_BLOCKS } from './lines';
import { toggleTask } from './markers';
import { itemsFrom, keepNested, numberOf, numbered, renumberMoved } from './numbering';
import { containersOf, contentIndent, followsWords, prefixOf, taskBoxOf } from './prefix';

const continueMarkup = insertNewlineContinueMarkupCommand({ nonTightLists: false });

function nodeOnLine(state: EditorState, position: number): SyntaxNode {
  return syntaxTree(state).resolveInner(state.doc.lineAt(position).to, -1);
}

function isInCode(state: EditorState): boolean {
  const node = syntaxTree(state).resolveInner(state.selection.main.head, -1);
  return CODE_BLOCKS.test(node.name) || CODE_BLOCKS.test(node.parent?.name ?? '');
}

/** Where a command ends a list or a quote, this adds the empty line without which the next words would rejoin it. */
function leavingGap(command: StateCommand): StateCommand {
  return ({ state, dispatch }) =>
    !state.readOnly &&
    command({
      state,
      dispatch(transaction) {
        const { newDoc, newSelection, changes } = transaction;
        const line = newDoc.lineAt(newSelection.main.head);
        const isLeft =
          /^[\s>]*$/.test(line.text) && newDoc.length < state.doc.length && !/\s\s$/.test(line.text);
        const needsGap = isLeft && followsWords(newDoc, line);
        if (!needsGap || newSelection.ranges.length > 1) return dispatch(transaction);
        const insert = `${line.text.trimEnd()}\n`;
        const selection = { anchor: newSelection.main.head + insert.length };
        const gap = { changes: { from: line.from, insert }, selection, sequential: true };
        dispatch(state.update({ changes, userEvent: 'input', scrollIntoView: true }, gap));
      },
    });
}

/** Enter on an empty line of a quote ends the quote, as it ends a list. */
const endQuote: StateCommand = ({ state, dispatch }) => {
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const inner = containersOf(nodeOnLine(state, head)).at(-1);
  if (!empty || head < line.to || !/^[\s>]*> ?$/.test(line.text) || inner?.name !== 'Blockquote')
    return false;
  // After another empty line, the library's own command ends the quote, and removes both.
  return (
    (line.number === 1 || followsWords(state.doc, line)) &&
    inner.to <= line.to &&
    !isInCode(state) &&
    deleteMarkupBackward({ state, dispatch })
  );
};

/** Enter after a new fence adds its closing line, or all that follows would be code until that is typed. */
const closeFence: StateCommand = ({ state, dispatch }) => {
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const node = nodeOnLine(state, head);
  const block = node.name === 'FencedCode' ? node : node.parent;
  if (!empty || head < line.to || block?.name !== 'FencedCode' || block.from < line.from) return false;
  const [opener = block, closer] = block.getChildren('CodeMark');
  const fence = textOf(state, opener);
  // A block that takes in another's opening line has borrowed that one's closing line.
  const hasBorrowed = new RegExp(`\\n[\\s>]{0,40}${fence}\\w`).test(state.sliceDoc(head, block.to));
  if (state.readOnly || (closer && (!hasBorrowed || holdsFences(languageOfCode(state, block))))) return false;
  const margin = `\n${marginBefore(state, block.from)}`;
  const changes = { from: head, insert: margin + margin + fence };
  dispatch(
    state.update({
      changes,
      selection: { anchor: head + margin.length },
      userEvent: 'input',
      scrollIntoView: true,
    }),
  );
  return true;
};

function insertLine({ state, dispatch }: Target, start: string, others: ChangeSpec = []): true {
  const spec = state.replaceSelection(`\n${start}`);
  dispatch(state.update(spec, { changes: others, userEvent: 'input', scrollIntoView: true }));
  return true;
}

/** The text of a line up to a position, with spaces in place of all marks but those of quotes. */
function marginBefore(state: EditorState, position: number): string {
  return state.sliceDoc(state.doc.lineAt(position).from, position).replace(/[^>\t]/g, ' ');
}

/** Shift+Enter starts a line within the same item, quote or footnote. */
const breakWithin: StateCommand = (target) => {
  const { state } = target;
  const { head } = state.selection.main;
  const containers = containersOf(nodeOnLine(state, head));
  if (state.readOnly || containers.length === 0 || isInCode(state)) return false;
  const { end, marked } = prefixOf(state, state.doc.lineAt(head), containers, false);
  return head >= end && insertLine(target, marginBefore(state, (marked && taskBoxOf(marked)?.from) ?? end));
};

/** Enter on a later line of an item's first paragraph starts the next item, which the library does only on the first. */
const continueAfterBreak: StateCommand = (target) => {
  const { state } = target;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const item = containersOf(nodeOnLine(state, head)).at(-1);
  const mark = item?.getChild('ListMark');
  const words = mark?.nextSibling;
  if (!item || !mark || !words || !empty || state.readOnly || state.selection.ranges.length > 1) return false;
  if (!/^(?:Paragraph|Task)$/.test(words.name) || words.from >= line.from || words.to < line.from)
    return false;
  const next = numberOf(state, item) + 1;
  const marker = textOf(state, mark).replace(/\d+/, String(next)) + (taskBoxOf(item) ? ' [ ] ' : ' ');
  const later = numbered(state, itemsFrom(item).slice(1), next + 1);
  return insertLine(target, marginBefore(state, mark.from) + marker, later);
};

/** Moves the selected list items under the one before them, or out of the one that they are in. */
export function nesting(isDeeper: boolean): StateCommand {
  return ({ state, dispatch }) => {
    const { from, to } = state.selection.main;
    const itemsAt = (position: number): SyntaxNode[] =>
      containersOf(nodeOnLine(state, position)).filter(({ name }) => name === 'ListItem');
    const items = itemsAt(from);
    const item = items.at(-1);
    if (!item || state.readOnly) return false;
    const other = isDeeper ? item.parent?.childBefore(item.from - 1) : items.at(-2);
    const sibling = other?.name === 'QuoteMark' ? other.prevSibling : other;
    if (sibling?.name !== 'ListItem') return true;

    const first = state.doc.lineAt(item.from);
    const mark = item.firstChild ?? item;
    const own = mark.from - item.from;
    const width = contentIndent(state, sibling) + (isDeeper ? -own : own);
    const column = mark.from - first.from;
    const last = state.doc.lineAt(Math.max(item.to, itemsAt(to)[items.length - 1]?.to ?? to));
    const changes: ChangeSpec[] = [];
    for (let number = first.number; number <= last.number; number++) {
      const line = state.doc.line(number);
      const margin = /^[\s>]*/.exec(line.text.slice(0, column))?.[0] ?? '';
      const end = line.from + margin.length;
      const removable = new RegExp(`(?:\\t| {1,${width}})$`).exec(margin)?.[0].length ?? 0;
      if (line.text.trim())
        changes.push(
          isDeeper ? { from: end, insert: ' '.repeat(width) } : { from: end - removable, to: end },
        );
    }
    const moved = itemsFrom(item).filter((each) => each.from <= last.to);
    changes.push(renumberMoved(state, moved, sibling, isDeeper));
    dispatch(state.update({ changes, userEvent: isDeeper ? 'input.indent' : 'delete.dedent' }));
    return true;
  };
}

/** Backspace at the start of an item's text moves the item out one level, and at last makes a paragraph of it. */
const leaveList: StateCommand = (target) => {
  const { state, dispatch } = target;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const containers = containersOf(nodeOnLine(state, head));
  const { end, marked } = prefixOf(state, line, containers, false);
  if (!empty || state.readOnly || head !== end || marked?.name !== 'ListItem' || marked !== containers.at(-1))
    return false;
  const outer = containers.at(-2);
  if (outer?.name === 'ListItem' && outer.from < line.from) return nesting(false)(target);
  const margin = state.sliceDoc(line.from, marked.from);
  const followsText = !outer?.name.match(/ListItem|Footnote/) && followsWords(state.doc, line);
  const insert = followsText ? `\n${margin}` : '';
  const from = followsText ? line.from + margin.trimEnd().length : marked.from;
  dispatch(
    state.update({
      changes: { from, to: end, insert },
      selection: { anchor: from + insert.length },
      userEvent: 'delete',
      scrollIntoView: true,
    }),
  );
  return true;
};

/** Home stops at the start of an item's text before it goes on to its marks. */
function toTextStart(extend: boolean): Command {
  return (view) => {
    const { state } = view;
    const { main } = state.selection;
    const line = state.doc.lineAt(main.head);
    const { end } = prefixOf(state, line, containersOf(nodeOnLine(state, main.head)), isInCode(state));
    if (end === line.from || main.head <= end || view.moveToLineBoundary(main, false).head > end)
      return false;
    const selection = extend ? EditorSelection.range(main.anchor, end) : EditorSelection.cursor(end, 1);
    view.dispatch({ selection, scrollIntoView: true, userEvent: 'select' });
    return true;
  };
}

/** Outside lists and code, Tab moves the focus on: an indent would turn a paragraph into code. */
export const keys: Extension = Prec.high([
  keepNested,
  keymap.of([
    { key: 'Enter', run: prepareBreak, shift: prepareBreak },
    { key: 'Enter', run: closeFence },
    { key: 'Enter', run: continueAfterBreak, shift: breakWithin },
    { key: 'Enter', run: leavingGap((target) => endQuote(target) || continueMarkup(target)) },
    {
      key: 'Backspace',
      run: (view) => !view.state.readOnly && (leaveList(view) || deleteMarkupBackward(view)),
    },
    {
      key: 'Tab',
      run: (view) => (isInCode(view.state) ? indentMore : nesting(true))(view),
      shift: (view) => (isInCode(view.state) ? indentLess : nesting(false))(view),
    },
    { key: 'Home', run: toTextStart(false), shift: toTextStart(true) },
    { mac: 'Cmd-ArrowLeft', run: toTextStart(false), shift: toTextStart(true) },
    {
      key: 'Alt-Enter',
      run: (view) =>
        followLinkAt(view, view.state.selection.main.head) ||
        toggleTask(view, view.state.selection.main.head),
    },
  ]),
]);

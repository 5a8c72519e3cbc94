/** A selection can hold one mark of a pair, often unseen. Deleting it or typing over it must leave no mark alone. */
import {
  ChangeSet,
  EditorSelection,
  EditorState,
  Prec,
  type Extension,
  type StateCommand,
  type Transaction,
} from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { textOf } from '../syntax/definitions';
import type { Span } from '../syntax/sections';
import { contentOf, marksOf, wrappersAt } from './runs';

/** A span that is replaced, with the marks in it whose partners lie outside, from the inside out. */
interface Cut extends Span {
  closers: string[];
  openers: string[];
}

/** Takes in the marks that a span reaches. With `keepsStyle`, the new text stays in the styles that the span starts in. */
function cutOf(state: EditorState, span: Span, keepsStyle: boolean): Cut {
  const cut: Cut = { ...span, closers: [], openers: [] };
  const around = [...wrappersAt(state, span.from), ...wrappersAt(state, span.to)];
  const nodes = [...new Map(around.map((node) => [node.from, node])).values()];
  for (const node of nodes.sort((a, b) => a.to - a.from - (b.to - b.from))) {
    const content = contentOf(node);
    // Within a mark or an address, the user is editing what is plain to see.
    if (marksOf(node).some(({ from, to }) => from <= span.from && span.to <= to)) continue;
    const [opener = '', closer = ''] = marksOf(node).map((mark) => textOf(state, mark));
    const losesStart = keepsStyle ? cut.from < content.from : cut.from <= content.from;
    const losesEnd = cut.to >= content.to;
    if (losesStart) [cut.from, cut.to] = [Math.min(cut.from, node.from), Math.max(cut.to, content.from)];
    if (losesEnd) [cut.from, cut.to] = [Math.min(cut.from, content.to), Math.max(cut.to, node.to)];
    if (losesStart && !losesEnd) cut.openers.push(opener);
    if (losesEnd && !losesStart) cut.closers.push(closer);
  }
  // Two parts of one style that now meet become one.
  while (cut.closers.length > 0 && cut.closers.at(-1) === cut.openers.at(-1)) {
    cut.closers.pop();
    cut.openers.pop();
  }
  return cut;
}

/** The edit to make in place of replacing a span with `typed`, as the text before and after the cursor. */
function paired(state: EditorState, span: Span, typed: string): Span & { before: string; after: string } {
  const keepsStyle = /^\S(?:.*\S)?$/.test(typed);
  const { from, to, ...marks } = cutOf(state, span, keepsStyle);
  const [closers, openers] = [marks.closers.join(''), marks.openers.toReversed().join('')];
  // A mark counts only beside a word, so spaces go outside.
  const left = closers && !keepsStyle ? state.sliceDoc(state.doc.lineAt(from).from, from) : '';
  const right = openers ? state.sliceDoc(to, state.doc.lineAt(to).to) : '';
  const lead = left.slice(left.trimEnd().length);
  const trail = right.slice(0, right.length - right.trimStart().length);
  const [before, after] = keepsStyle ? [typed, closers] : [closers + lead + typed, ''];
  return { from: from - lead.length, to: to + trail.length, before, after: after + trail + openers };
}

function replacesSelection(transaction: Transaction): boolean {
  const is = (event: string): boolean => transaction.isUserEvent(event);
  // An input method is served by `prepareComposition`.
  return ['delete', 'input.type', 'input.paste'].some(is) && !is('input.type.compose');
}

const filter = EditorState.transactionFilter.of((transaction) => {
  const { startState: state } = transaction;
  if (state.selection.main.empty || !replacesSelection(transaction)) return transaction;
  const mends: (Span & { insert: string; cursor: number })[] = [];
  transaction.changes.iterChanges((from, to, start, end, text) => {
    if (from === to || !state.selection.ranges.some((range) => range.from <= from && to <= range.to)) return;
    const typed = text.toString();
    const edit = paired(state, { from, to }, typed);
    const insert = edit.before + edit.after;
    if (insert === state.sliceDoc(edit.from, from) + typed + state.sliceDoc(to, edit.to)) return;
    const span = {
      from: Math.max(start - (from - edit.from), mends.at(-1)?.to ?? 0),
      to: end + edit.to - to,
    };
    mends.push({ ...span, insert, cursor: edit.before.length });
  });
  if (mends.length === 0) return transaction;
  const changes = ChangeSet.of(mends, transaction.newDoc.length);
  const cursors = transaction.newSelection.ranges.map(({ head }) => {
    const mend = mends.find(({ from, to }) => from <= head && head <= to);
    return EditorSelection.cursor(mend ? changes.mapPos(mend.from, -1) + mend.cursor : changes.mapPos(head));
  });
  return [transaction, { changes, selection: EditorSelection.create(cursors), sequential: true }];
});

/**
 * An input method loses its text if that is moved, so the marks are mended before it starts. This makes the edit that
 * typing a letter would make, without the letter.
 */
export const prepareComposition: StateCommand = ({ state, dispatch }) => {
  if (state.readOnly || state.selection.ranges.some(({ empty }) => empty)) return false;
  const letter = state.replaceSelection('x');
  const { changes, newDoc, newSelection } = state.update(letter, { userEvent: 'input.type' });
  if (changes.empty || newDoc.eq(state.changes(letter.changes).apply(state.doc))) return false;
  const letters = newSelection.ranges.map(({ head }) => ({ from: head - 1, to: head }));
  dispatch(
    state.update(
      { changes, selection: newSelection, userEvent: 'input', filter: false },
      { changes: letters, sequential: true },
    ),
  );
  return true;
};

const onComposing = EditorView.domEventObservers({ compositionstart: (_, view) => prepareComposition(view) });

/** Filters of a higher precedence run later, so this one gets an edit of a table cell by cell. */
export const keepMarksPaired: Extension = [Prec.high(filter), onComposing];

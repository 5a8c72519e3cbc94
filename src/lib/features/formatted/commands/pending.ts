/**
 * At the start of a line, an empty pair of marks means something else: `****` is a rule, and `~~~~` opens a code block.
 * A style that is chosen there is therefore held back, and its marks are written with the first character.
 */
import {
  EditorState,
  Prec,
  StateEffect,
  StateField,
  type Extension,
  type TransactionSpec,
} from '@codemirror/state';
import { EditorView } from '@codemirror/view';

/** Holds a mark back, or drops it if it is held already. */
export const togglePending = StateEffect.define<string>();

/** The marks that wait at the cursor, from the outside in. */
export const pendingMarks = StateField.define<string[]>({
  create: () => [],
  update(marks, transaction) {
    const toggled = transaction.effects.find((effect) => effect.is(togglePending))?.value;
    if (!toggled) return transaction.selection ? [] : marks;
    if (marks.includes(toggled)) return marks.filter((mark) => mark !== toggled);
    // Code cannot hold other marks, so it goes inside them.
    return toggled === '`' ? [...marks, toggled] : [toggled, ...marks];
  },
});

function enclose(marks: string[], from: number, to: number): TransactionSpec {
  const opener = marks.join('');
  return {
    changes: [
      { from, insert: opener },
      { from: to, insert: marks.toReversed().join('') },
    ],
    selection: { anchor: to + opener.length },
    sequential: true,
  };
}

const onTyping = EditorState.transactionFilter.of((transaction) => {
  const marks = transaction.startState.field(pendingMarks);
  if (marks.length === 0 || !transaction.isUserEvent('input.type')) return transaction;
  let typed = '';
  transaction.changes.iterChanges((_from, _to, _start, _end, text) => (typed = text.toString().trimStart()));
  const { head } = transaction.newSelection.main;
  return typed ? [transaction, enclose(marks, head - typed.length, head)] : transaction;
});

/** An input method loses its text if that is moved, so the marks are written before it starts. */
const onComposing = EditorView.domEventObservers({
  compositionstart(_, view) {
    const marks = view.state.field(pendingMarks);
    const { head } = view.state.selection.main;
    if (marks.length > 0) view.dispatch(enclose(marks, head, head));
  },
});

/** Filters of a higher precedence run later, so this one sees where the guard of tables has put the text. */
export const pendingStyles: Extension = [pendingMarks, Prec.high(onTyping), onComposing];

/**
 * The editor holds a byte order mark, and the carriage returns of a file with mixed line ends, as characters. This keeps
 * typing from pushing them into the middle of a line.
 */
import { EditorState, Transaction, type ChangeSpec } from '@codemirror/state';

const MARK = '\ufeff';

export const keepLineEnds = EditorState.transactionFilter.of((transaction) => {
  const changes =
    transaction.isUserEvent('input') || transaction.isUserEvent('delete') ? repairs(transaction) : [];
  return changes.length > 0 ? [transaction, { changes, sequential: true }] : transaction;
});

function repairs(transaction: Transaction): ChangeSpec[] {
  const [old, now] = [transaction.startState.doc, transaction.newDoc];
  const isInput = transaction.isUserEvent('input');
  const changes: ChangeSpec[] = [];
  const lackingReturn = new Set<number>();
  transaction.changes.iterChangedRanges((oldFrom, oldTo, from, to) => {
    // The editor counts the mark as one space when it indents the next line.
    if (
      transaction.annotation(Transaction.userEvent) === 'input' &&
      oldTo <= old.line(1).to &&
      old.sliceString(0, 1) === MARK
    )
      for (const { index, 0: indent } of now.sliceString(from, to).matchAll(/\n\t*( {2})* (?! )/g))
        changes.push({ from: from + index + indent.length - 1, to: from + index + indent.length });
    if (isInput && oldFrom === 0 && old.sliceString(0, 1) === MARK && now.sliceString(0, 1) !== MARK) {
      changes.push({ from: 0, insert: MARK });
      if (oldTo === 0) changes.push({ from: to, to: to + 1 });
    }
    const followsReturn = oldFrom > 0 && old.sliceString(oldFrom - 1, oldFrom + 1) === '\r\n';
    if (
      followsReturn &&
      now.sliceString(from - 1, from + 1) !== '\r\n' &&
      now.sliceString(from - 1, from) === '\r'
    )
      changes.push({ from: from - 1, to: from });
    if (!isInput || !old.lineAt(oldTo).text.endsWith('\r')) return;
    const last = Math.min(now.lineAt(to).number, now.lines - 1);
    for (let number = now.lineAt(from).number; number <= last; number++) {
      const line = now.line(number);
      if (!line.text.endsWith('\r')) lackingReturn.add(line.to);
    }
  });
  return [...changes, ...[...lackingReturn].map((from) => ({ from, insert: '\r' }))];
}

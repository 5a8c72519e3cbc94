/** Keeps the numbers in the file the same as those that a list shows. */
import { syntaxTree } from '@codemirror/language';
import { EditorState, type ChangeSpec, type Extension } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import { textOf } from '../../syntax/definitions';

/** It is NaN for a bulleted item. */
export function numberOf(state: EditorState, item: SyntaxNode): number {
  return parseInt(textOf(state, item.firstChild ?? item));
}

/** An item and those after it in its list. */
export function itemsFrom(item: SyntaxNode): SyntaxNode[] {
  return item.parent?.getChildren('ListItem').filter(({ from }) => from >= item.from) ?? [];
}

/** Numbers items from `first`. Bullets stay, and so does a list whose writer gave each item the same number. */
export function numbered(state: EditorState, items: SyntaxNode[], first: number): ChangeSpec {
  const all = items[0]?.parent?.getChildren('ListItem').map((item) => numberOf(state, item)) ?? [];
  const isUniform = all.length > 1 && all.every((number) => number === 1);
  if (isUniform || Number.isNaN(first + (all[0] ?? NaN))) return [];
  return items.flatMap((item, index) => {
    const { from, to } = item.firstChild ?? item;
    return numberOf(state, item) === first + index ? [] : { from, to: to - 1, insert: String(first + index) };
  });
}

/** The new numbers when items move under `neighbour`, or out of it. A list directly under a line of text must start at 1. */
export function renumberMoved(
  state: EditorState,
  moved: SyntaxNode[],
  neighbour: SyntaxNode,
  isDeeper: boolean,
): ChangeSpec {
  const lastMoved = moved.at(-1);
  if (!lastMoved) return [];
  const numberUnder = ({ lastChild }: SyntaxNode): number =>
    lastChild?.name === 'OrderedList' && lastChild.lastChild ? numberOf(state, lastChild.lastChild) + 1 : 1;
  const later = itemsFrom(lastMoved).slice(1);
  const next = numberOf(state, neighbour) + 1;
  if (isDeeper) return [numbered(state, moved, numberUnder(neighbour)), numbered(state, later, next)];
  const joined = lastMoved.parent?.name === 'OrderedList' ? moved.length : 0;
  return [
    numbered(state, moved, next),
    numbered(state, later, numberUnder(lastMoved)),
    joined ? numbered(state, itemsFrom(neighbour).slice(1), next + joined) : [],
  ];
}

/** When 9 becomes 10, the item's text starts further in. Its later lines must follow, or they would fall out of it. */
export const keepNested: Extension = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.isUserEvent('input') && !transaction.isUserEvent('delete.dedent')) return transaction;
  const state = transaction.startState;
  const changes: ChangeSpec[] = [];
  transaction.changes.iterChanges((from, to, _from, _to, inserted) => {
    const growth = inserted.length - (to - from);
    if (from === to || growth <= 0 || !/^\d+$/.test(inserted.toString())) return;
    const mark = syntaxTree(state).resolveInner(from, 1);
    if (mark.name !== 'ListMark' || mark.to !== to + 1 || !mark.parent) return;
    const first = state.doc.lineAt(from);
    for (let number = first.number + 1; number <= state.doc.lineAt(mark.parent.to).number; number++) {
      const line = state.doc.line(number);
      const at = line.from + (from - first.from);
      if (at < line.to && /^[\s>]* $/.test(state.sliceDoc(line.from, at + 1)))
        changes.push({ from: at, insert: ' '.repeat(growth) });
    }
  }, true);
  return changes.length > 0 ? [transaction, { changes }] : transaction;
});

/** Keeps the numbers in the file the same as those that a list shows. */
import type { ChangeSpec, EditorState } from '@codemirror/state';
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

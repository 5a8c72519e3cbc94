import { ensureSyntaxTree, language, syntaxTree } from '@codemirror/language';
import type { EditorState, StateCommand, Text, TransactionSpec } from '@codemirror/state';
import type { SyntaxNode, Tree } from '@lezer/common';
import { markdown } from '../syntax/language';

export type Target = Parameters<StateCommand>[0];

/** Makes a command's change. Its user event gives it an undo step of its own, and takes it past the guard of tables. */
export function apply({ state, dispatch }: Target, spec: TransactionSpec): true {
  dispatch(state.update(spec, { userEvent: 'format', scrollIntoView: true }));
  return true;
}

const sourceTrees = new WeakMap<Text, Tree>();

/** The syntax up to a position. Source is highlighted by a simpler grammar, so it is parsed here when asked. */
export function treeOf(state: EditorState, upTo = state.selection.ranges.at(-1)?.to ?? 0): Tree {
  const { doc } = state;
  if (state.facet(language) === markdown) return ensureSyntaxTree(state, upTo, 1000) ?? syntaxTree(state);
  const tree = sourceTrees.get(doc) ?? markdown.parser.parse(doc.toString());
  sourceTrees.set(doc, tree);
  return tree;
}

/** The innermost node around a position that has one of these names. */
export function nodeAround(
  tree: Tree,
  position: number,
  side: -1 | 0 | 1,
  names: RegExp,
): SyntaxNode | undefined {
  for (let node: SyntaxNode | null = tree.resolveInner(position, side); node; node = node.parent)
    if (names.test(node.name)) return node;
  return undefined;
}

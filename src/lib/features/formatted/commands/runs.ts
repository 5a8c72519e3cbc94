/** Finds the parts of a selection that inline marks can go around. */
import type { EditorState } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../syntax/sections';
import { treeOf } from './apply';
import { prefixOf } from './prefix';

/** Selected text within one line of one paragraph, heading or cell. */
export interface Run extends Span {
  block: SyntaxNode;
}

const TEXT_BLOCK = /^(?:Paragraph|Task|TableCell|(?:ATX|Setext)Heading\d)$/;
const WRAPPER = /^(?:StrongEmphasis|Emphasis|Strikethrough|InlineCode|Link)$/;
/** A mark cannot go inside these. */
const ATOM = /^(?:InlineMath|Image|Autolink|BareLink|FootnoteReference|Escape|Entity|HTMLTag)$/;

/** What lies between the marks of styled text or a link. */
export function contentOf(node: SyntaxNode): Span {
  const [open, close] = node.getChildren(node.firstChild?.name ?? '');
  return { from: open?.to ?? node.from, to: close?.from ?? node.to };
}

/** The marks on either side of that content. Given as changes, they delete themselves. */
export function marksOf(node: SyntaxNode): Span[] {
  const content = contentOf(node);
  return [
    { from: node.from, to: content.from },
    { from: content.to, to: node.to },
  ];
}

/** The styled text and links that a position is within, innermost first. Brackets alone, as in `[sic]`, are no link. */
export function wrappersAt(state: EditorState, position: number): SyntaxNode[] {
  const wrappers: SyntaxNode[] = [];
  for (let node: SyntaxNode | null = treeOf(state).resolveInner(position); node; node = node.parent)
    if (node.name === 'Link' ? (node.getChild('URL') ?? node.getChild('LinkLabel')) : WRAPPER.test(node.name))
      wrappers.push(node);
  return wrappers;
}

/** The inline nodes that overlap a run, outermost first. */
export function nodesIn({ block, from, to }: Run): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  block.cursor().iterate((ref) => {
    if (ref.to <= from || ref.from >= to) return false;
    if (WRAPPER.test(ref.name) || ATOM.test(ref.name)) nodes.push(ref.node);
    return !ATOM.test(ref.name);
  });
  return nodes;
}

function trimmed(state: EditorState, { from, to }: Span): Span {
  const text = state.sliceDoc(from, Math.max(from, to));
  return { from: from + text.length - text.trimStart().length, to: from + text.trimEnd().length };
}

/** Takes in all of a node that cannot be split, and the marks of a node whose text is all selected. */
function widened(run: Run): Run {
  let { from, to } = run;
  for (const node of nodesIn(run).reverse()) {
    const content = contentOf(node);
    if (
      ATOM.test(node.name) ||
      (from <= content.from && to >= content.to && (from < node.from || to > node.to))
    )
      [from, to] = [Math.min(from, node.from), Math.max(to, node.to)];
  }
  return { ...run, from, to };
}

/**
 * Cuts a run at the marks of the nodes that `splitsAt` accepts, and leaves those marks out. Code that is cut
 * stays whole, unless it is the style that is being changed.
 */
export function piecesOf(
  state: EditorState,
  run: Run,
  splitsAt: (node: SyntaxNode) => boolean,
  changing = 'InlineCode',
): Span[] {
  let { from, to } = run;
  const cuts: Span[] = [];
  for (const node of nodesIn(run)) {
    if (ATOM.test(node.name) || !splitsAt(node)) continue;
    if (node.name === 'InlineCode' && changing !== node.name)
      [from, to] = [Math.min(from, node.from), Math.max(to, node.to)];
    else cuts.push(...marksOf(node));
  }
  const pieces: Span[] = [];
  for (const cut of [...cuts.sort((a, b) => a.from - b.from), { from: to, to }]) {
    pieces.push(trimmed(state, { from, to: Math.min(cut.from, to) }));
    from = Math.max(from, cut.to);
  }
  return pieces.filter((piece) => piece.from < piece.to);
}

/** The runs of a selection, without the spaces at their edges or the marks of their blocks. Code blocks have none. */
export function runsOf(state: EditorState, { from, to }: Span, limit = Infinity): Run[] {
  const runs: Run[] = [];
  const add = (block: SyntaxNode): void => {
    const closer =
      block.lastChild?.name === 'HeaderMark' && block.lastChild.from > block.from ? block.lastChild : null;
    const end = Math.min(to, closer?.from ?? block.to);
    for (let start = Math.max(from, block.from); start < end;) {
      const line = state.doc.lineAt(start);
      const textStart = block.name === 'TableCell' ? start : line.from + prefixOf(line.text).length;
      const span = trimmed(state, { from: Math.max(start, textStart), to: Math.min(end, line.to) });
      // A backslash at the end of a line is a line break.
      if (span.to === line.to && line.text.endsWith('\\')) span.to--;
      const isRuler = block.name === 'TableCell' && /^[-:|>\s]+$/.test(line.text);
      if (span.from < span.to && !isRuler) runs.push(widened({ ...span, block }));
      start = line.to + 1;
    }
  };
  treeOf(state).iterate({
    from,
    to,
    enter(ref) {
      if (runs.length >= limit) return false;
      if (!TEXT_BLOCK.test(ref.name)) return true;
      add(ref.node);
      return false;
    },
  });
  return runs;
}

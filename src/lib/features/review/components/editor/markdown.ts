/** What the marks need to know of the Markdown around them, to look right in the formatted editor. */
import { syntaxTree } from '@codemirror/language';
import type { EditorState, Line } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import type { Span } from '$lib/workspace/marks/characters';

const PREFIX = /^(?:[ \t>]|(?:[-*+]|\d+[.)]) (?:\[[ xX]\] )?|\[\^[^\]]+\]: )*(?:#{1,6} )?/;
const ENCLOSED = /^(?:Link|Image|Autolink|Emphasis|StrongEmphasis|Strikethrough|InlineCode)$/;

function nodesAround(state: EditorState, at: number, side: -1 | 0 | 1): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (let node: SyntaxNode | null = syntaxTree(state).resolveInner(at, side); node; node = node.parent)
    nodes.push(node);
  return nodes;
}

/** Where a line's own text begins, after its indentation and the marks of a quote, an item, a task or a heading. */
export function prefixEnd({ from, text }: Line): number {
  return from + (PREFIX.exec(text.slice(0, 200))?.[0].length ?? 0);
}

/** Both marks of each link or emphasis that has this position inside one of them. */
export function pairedMarksAt(state: EditorState, at: number): Span[] {
  return nodesAround(state, at, 0).flatMap((node) => {
    const { firstChild: opener, lastChild } = node;
    const closer = node.getChildren('LinkMark')[1] ?? lastChild;
    if (!ENCLOSED.test(node.name) || !opener || !closer) return [];
    const marks = [opener, { from: closer.from, to: node.to }];
    return marks.some(({ from, to }) => from < at && at < to) ? marks : [];
  });
}

function tableAbove(state: EditorState, lineStart: number): SyntaxNode | undefined {
  return nodesAround(state, Math.max(0, lineStart - 1), -1).find(({ name }) => name === 'Table');
}

/** Whether a table's last row is just above the line that starts here. */
export function followsTable(state: EditorState, at: number): boolean {
  return (tableAbove(state, at)?.to ?? at) < at;
}

/** The `text-align` of each column of the table that goes on, or has just ended, at the start of a line. */
export function alignmentsAt(state: EditorState, at: number): string[] {
  const { doc } = state;
  const table = tableAbove(state, at);
  if (!table) return [];
  const ruler = doc.line(Math.min(doc.lines, doc.lineAt(table.from).number + 1)).text;
  return (ruler.match(/:?-+:?/g) ?? []).map((cell) =>
    cell.endsWith(':') ? (cell.startsWith(':') ? 'center' : 'end') : 'start',
  );
}

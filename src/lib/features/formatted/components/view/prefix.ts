import type { EditorState, Line, Text } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import { matchAt } from '$lib/markdown/state';

/** What stands before a line's own text: indentation, and the marks of quotes, list items, tasks and footnotes. */
export interface Prefix {
  end: number;
  /** The innermost list item or footnote that starts on the line. */
  marked?: SyntaxNode;
}

const QUOTE_MARK = /[ \t]*> ?/y;
const SPACE = /[ \t]*/y;

/** The quotes, list items and footnotes around a node, from the outside in. */
export function containersOf(node: SyntaxNode): SyntaxNode[] {
  const containers: SyntaxNode[] = [];
  for (let outer: SyntaxNode | null = node; outer; outer = outer.parent)
    if (isContainer(outer)) containers.unshift(outer);
  return containers;
}

export function isContainer({ name }: { name: string }): boolean {
  return name === 'Blockquote' || name === 'ListItem' || name === 'Footnote';
}

/** Whether the line above holds more than spaces and the marks of quotes. */
export function followsWords(doc: Text, { number }: Line): boolean {
  return number > 1 && /[^\s>]/.test(doc.line(number - 1).text);
}

/** The `[ ]` or `[x]` of a list item that is a task. */
export function taskBoxOf(item: SyntaxNode): SyntaxNode | undefined {
  const first = item.firstChild?.nextSibling;
  return (first?.name === 'Task' && first.firstChild) || undefined;
}

/** How far the later lines of a list item or footnote are indented. */
export function contentIndent(state: EditorState, container: SyntaxNode): number {
  const mark = container.getChild('ListMark');
  if (!mark) return 2;
  return (
    mark.to - container.from + (/^ {1,4}(?=\S)/.exec(state.sliceDoc(mark.to, mark.to + 5))?.[0].length ?? 1)
  );
}

/** In code, any indentation beyond that of the containers belongs to the text. */
export function prefixOf(state: EditorState, line: Line, containers: SyntaxNode[], isCode: boolean): Prefix {
  const { text, from } = line;
  const lengthAt = (pattern: RegExp, at: number): number => matchAt(pattern, text, at)?.[0].length ?? 0;
  let end = 0;
  let marked: SyntaxNode | undefined;
  for (const container of containers) {
    if (container.name === 'Blockquote') end += lengthAt(QUOTE_MARK, end);
    else if (container.from < from) end += Math.min(lengthAt(SPACE, end), contentIndent(state, container));
    else {
      const markEnd = (taskBoxOf(container) ?? container.firstChild ?? container).to - from;
      // A star that has just been typed may yet begin bold text.
      if (markEnd >= text.length && container.name === 'ListItem') break;
      end = markEnd + lengthAt(SPACE, markEnd);
      marked = container;
    }
  }
  return { end: from + end + (isCode || containers.length === 0 ? 0 : lengthAt(SPACE, end)), marked };
}

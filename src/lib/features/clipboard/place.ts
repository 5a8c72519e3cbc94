/** Says what kind of place the selection is in, and fits pasted Markdown into it. */
import { ensureSyntaxTree } from '@codemirror/language';
import type { EditorState, Line, Text } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import type { ConvertedHtml } from './html/convert';

export interface Range {
  from: number;
  to: number;
}

export type Insertion = Range & { insert: string };

/** The nodes whose content is not Markdown. */
const LITERAL = /Code|Math|Formula|FrontMatter|HTMLBlock/;
const TABLE_RULER = /^(?=.*\|)(?=.*-)[\s>|:-]+$/;
/** What stands before the content of a line in quotes and lists. */
const CONTAINERS = /^(?:\s*(?:>|[-*+](?= )|\d{1,9}[.)](?= )))*\s*/;
const PARSE_MS = 50;
const MAX_ADDRESS = 2000;

/** Whether the selection lies within code, a formula or a link's address. */
export function isLiteral(state: EditorState, { from, to }: Range): boolean {
  const before = state.sliceDoc(Math.max(state.doc.lineAt(from).from, from - MAX_ADDRESS), from);
  if (/\]\([^\s()]*$/.test(before) && !state.sliceDoc(from, to).includes(')')) return true;
  const tree = ensureSyntaxTree(state, to, PARSE_MS);
  for (let node: SyntaxNode | null | undefined = tree?.resolve(from, -1); node; node = node.parent) {
    if (!LITERAL.test(node.name) || /Mark$/.test(node.name)) continue;
    const isOpenFence = node.name === 'FencedCode' && node.getChildren('CodeMark').length < 2;
    const includesEnd = isOpenFence || /^(?:CodeText|CodeBlock)$/.test(node.name);
    if (to < node.to || (to === node.to && includesEnd)) return true;
  }
  return false;
}

function isTableRow(doc: Text, line: Line): boolean {
  for (let number = Math.min(line.number + 1, doc.lines); number > 0; number--) {
    const { text } = doc.line(number);
    if (TABLE_RULER.test(text)) return number > 1 && line.text.includes('|');
    if (number <= line.number && !text.includes('|')) return false;
  }
  return false;
}

/** Whether the selection lies within one row of a table, and inside its outer bars. */
export function isInCell({ doc }: EditorState, { from, to }: Range): boolean {
  const line = doc.lineAt(from);
  if (to > line.to || !isTableRow(doc, line)) return false;
  const [before, after] = [doc.sliceString(line.from, from), doc.sliceString(to, line.to)];
  const isBeforeRow = /^[\s>]*$/.test(before) && /^[\s>]*\|/.test(line.text);
  const isAfterRow = after.trim() === '' && /\|\s*$/.test(line.text);
  return !isBeforeRow && !isAfterRow;
}

/** Plain text with nothing left in it that would end a cell. */
export function cellText(text: string): string {
  return text
    .replace(/^[\r\n]+|(?<![\r\n])[\r\n]+$/g, '')
    .replace(/\\.|\||\\$/gm, (found) => (found.length === 1 ? `\\${found}` : found))
    .replaceAll('\t', ' ')
    .replace(/[\r\n]+/g, '<br>');
}

/** Blocks that are pasted at the edge of a row go below its table, which they would otherwise cut in two. */
function besideTable(doc: Text, range: Range): Range {
  let line = doc.lineAt(range.from);
  if (range.from < range.to || !isTableRow(doc, line)) return range;
  if (range.from === line.from && (line.number === 1 || !doc.line(line.number - 1).text.includes('|')))
    return range;
  while (line.number < doc.lines && doc.line(line.number + 1).text.includes('|'))
    line = doc.line(line.number + 1);
  return { from: line.to, to: line.to };
}

/** Gives blocks the empty lines that they need around them, and keeps them inside the list item or quote at the cursor. */
export function fitBlocks(
  state: EditorState,
  selected: Range,
  { markdown, blocks }: ConvertedHtml,
): Insertion {
  const { doc } = state;
  if (isInCell(state, selected)) return { ...selected, insert: markdown };
  const { from, to } = besideTable(doc, selected);
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  const before = doc.sliceString(first.from, from);
  const prefix = CONTAINERS.exec(before)?.[0] ?? '';
  const indent = prefix.replace(/[^\s>]/g, ' ');
  const hasText = (number: number): boolean =>
    number > 0 && number <= doc.lines && /[^\s>]/.test(doc.line(number).text);
  const isRow = isTableRow(doc, first);
  const isInline = blocks.length === 1 && blocks[0] === 'paragraph' && !isRow;

  let [lead, tail] = ['', ''];
  if (!isInline) {
    const startsItem = /[^\s>]/.test(prefix);
    if (before.length > prefix.length) lead = blocks[0] === 'paragraph' && !isRow ? '' : '\n\n';
    else if (!startsItem && hasText(first.number - 1)) lead = '\n';
    else if (startsItem && blocks[0] === 'list') {
      // The pasted items take the place of the empty one.
      const start = first.from + prefix.search(/\S+\s+$/);
      if (to === last.to)
        return { from: start, to, insert: indented(markdown, indent.slice(0, start - first.from)) };
    }
    if (to < last.to) tail = blocks.at(-1) === 'paragraph' && !isRow ? '' : '\n\n';
    else if (hasText(last.number + 1)) tail = '\n';
  }
  return { from, to, insert: indented(lead + markdown + tail, indent) };
}

function indented(markdown: string, indent: string): string {
  return markdown.replace(
    /\n(?=(\n)?)/g,
    (_, isEmpty?: string) => `\n${isEmpty ? indent.trimEnd() : indent}`,
  );
}

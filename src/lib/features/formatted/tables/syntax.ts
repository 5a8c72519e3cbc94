/** Parses tables as the app does. A table is a container of rows, and an edit parses the cells of only its own row again. */
import type { NodeSet, Tree } from '@lezer/common';
import type { BlockContext, Element, Line, MarkdownConfig } from '@lezer/markdown';
import { parseMarkdown } from '$lib/markdown/parse';
import { alignmentsOf, cellSpans } from '$lib/markdown/tables';

/** What comes before a row in a quote or a list item. */
export const MARGIN = /^[\s>]*/;

/** Whether a line under a table starts another block, such as a list, and so is no row. */
export function endsTable(text: string): boolean {
  return !/^[|\p{L}]/u.test(text) && parseMarkdown(`|a|\n|-|\n${text}`).length > 1;
}

const quotes = (margin: string): number => margin.split('>').length - 1;

/** Whether a line goes on with the paragraph of a quote or list item, even though it lacks the mark or the indent. */
function runsOn(cx: BlockContext, line: Line): boolean {
  const open = Array.from({ length: cx.depth }, (_, depth) => cx.parentType(depth).name);
  const isRulerOutdented = !line.baseIndent && cx.peekLine().search(/\S/) < line.pos;
  if (open.includes('ListItem') && isRulerOutdented) return true;
  return open.filter((name) => name === 'Blockquote').length > quotes(line.text.slice(0, line.pos));
}

/** The number of columns of the table that starts on this line, or zero. */
function columnsAt(line: Line, nextLine: string): number {
  const margin = MARGIN.exec(nextLine)?.[0] ?? '';
  const columns = alignmentsOf(nextLine.slice(margin.length).trimEnd())?.length;
  if (!columns) return 0;
  const indent = margin.replaceAll('\t', '    ').length - line.baseIndent;
  if (quotes(margin) !== quotes(line.text.slice(0, line.pos)) || indent < 0 || indent > 3) return 0;
  return cellSpans(line.text.slice(line.pos).trim(), columns).length === columns ? columns : 0;
}

/** The library reuses nothing between two blank lines, so the latest rows are remembered by their text. */
const knownRows = new Map<string, { columns: number; tree: Tree }>();
const MAX_KNOWN_ROWS = 30_000;

function parseRow(cx: BlockContext, row: string, columns: number): Tree {
  const cells = cellSpans(row.trimEnd(), columns).flatMap((span) => {
    const padded = row.slice(...span);
    const text = padded.trim();
    const from = span[0] + padded.indexOf(text);
    return text ? cx.elt('TableCell', from, from + text.length, cx.parser.parseInline(text, from)) : [];
  });
  // The library's types leave this method out.
  const element = cx.elt('TableRow', 0, row.length, cells) as Element & { toTree(nodes: NodeSet): Tree };
  return element.toTree(cx.parser.nodeSet);
}

function rowTree(cx: BlockContext, row: string, columns: number): Tree {
  const known = knownRows.get(row);
  if (known?.columns === columns) return known.tree;
  if (knownRows.size >= MAX_KNOWN_ROWS) knownRows.clear();
  const tree = parseRow(cx, row, columns);
  knownRows.set(row, { columns, tree });
  return tree;
}

/** The columns of the table that each parse is in. */
const openColumns = new WeakMap<object, number>();

/** Every line of a `Table` is a `TableRow`, even the header and the ruler. A `TableCell` has no spaces around it. */
export const tableSyntax: MarkdownConfig = {
  defineNodes: [
    {
      name: 'Table',
      block: true,
      composite(_, line) {
        const text = line.text.slice(line.pos).trim();
        return text !== '' && line.indent < line.baseIndent + 4 && (!!alignmentsOf(text) || !endsTable(text));
      },
    },
    { name: 'TableRow', block: true },
    'TableCell',
  ],
  parseBlock: [
    {
      name: 'TableRow',
      before: 'LinkReference',
      parse(cx, line) {
        if (cx.parentType().name !== 'Table') return false;
        const row = rowTree(cx, line.text.slice(line.pos), openColumns.get(cx) ?? 0);
        cx.addElement(cx.elt(row, cx.lineStart + line.pos));
        cx.nextLine();
        return true;
      },
    },
    {
      name: 'Table',
      parse(cx, line) {
        const columns = columnsAt(line, cx.peekLine());
        if (!columns) return false;
        openColumns.set(cx, columns);
        cx.startComposite('Table', line.pos, columns);
        return null;
      },
      endLeaf: (cx, line) => columnsAt(line, cx.peekLine()) > 0 && !runsOn(cx, line),
    },
  ],
};

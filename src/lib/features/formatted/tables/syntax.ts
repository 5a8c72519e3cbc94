/** Parses tables as the app does. A table is a container of rows, so that an edit parses only its own row again. */
import type { BlockContext, Line, MarkdownConfig } from '@lezer/markdown';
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
        const start = cx.lineStart + line.pos;
        const row = line.text.slice(line.pos).trimEnd();
        const cells = cellSpans(row, openColumns.get(cx) ?? 0).flatMap((span) => {
          const padded = row.slice(...span);
          const text = padded.trim();
          const from = start + span[0] + padded.indexOf(text);
          return text ? cx.elt('TableCell', from, from + text.length, cx.parser.parseInline(text, from)) : [];
        });
        cx.addElement(cx.elt('TableRow', start, cx.lineStart + line.text.length, cells));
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

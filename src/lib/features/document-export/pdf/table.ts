import type { Inline, Table } from '$lib/markdown/nodes';
import { columnWidths, fitTable, LONGEST_WORD, SMALLEST_PICTURE, type Extent } from '../table-fit';
import { element, group, walk, type Content, type Element } from './content';
import type { Context, Frame } from './context';
import { inlinesOf } from './inlines';
import { naturalWidthOf } from './pictures';
import { BETWEEN_WORDS, INLINE_CODE_SCALE, prose, widthOf } from './words';

/** The sizes of type to try, as shares of that around the table. */
const SCALES = [0.9, 0.8, 0.7];
/** At each side of a cell, in ems. */
const PADDING = 0.6;
/** A row of up to this many lines is not split between pages, and is repeated if it is the header. */
const SHORT_ROW = 8;

interface Column extends Extent {
  index: number;
  /** How long the content of each cell would be in one line. A picture counts as endless, since it may be tall. */
  lengths: number[];
}

function extentOf(
  cell: Inline[],
  fontSize: number,
  { fonts, document }: Context,
): Extent & { total: number } {
  const extent = { least: 1, most: 1, total: 0 };
  let [word, line] = [0, 0];
  const add = (width: number, unbroken = width): void => {
    extent.least = Math.max(extent.least, Math.min((word += unbroken), LONGEST_WORD));
    extent.most = Math.max(extent.most, (line += width));
    extent.total += width;
  };
  const visit = (node: Inline): void => {
    const picture = document.pictures.get(node);
    if (picture) {
      const width = naturalWidthOf(picture) / fontSize;
      add(width, Math.min(width, SMALLEST_PICTURE));
      extent.total = Infinity;
    } else if ('children' in node) node.children.forEach(visit);
    else if (node.kind === 'break') {
      extent.total += LONGEST_WORD;
      word = line = 0;
    } else if (node.kind === 'math')
      add(node.tex.replace(/\\[a-z]+/gi, 'x').replace(/[\s{}^_]/g, '').length * 0.8);
    else if (node.kind === 'footnote-link') add(String(node.number).length * 0.5);
    else {
      const isCode = node.kind === 'code';
      const text = 'text' in node ? node.text : `[${node.alt}]`;
      for (const [index, part] of prose(text).split(BETWEEN_WORDS).entries()) {
        const width = widthOf(part, fonts, isCode) * (isCode ? INLINE_CODE_SCALE : 1);
        if (index % 2 === 0) add(width);
        else {
          // Text without spaces could break after every character, but could not be read so.
          word = 0;
          add(width, Math.min(width, 4));
          word = 0;
        }
      }
    }
  };
  cell.forEach(visit);
  return extent;
}

function columnsOf({ header, rows }: Table, fontSize: number, context: Context): Column[] {
  return header.map((_, index) => {
    const cells = [header, ...rows].map((row) => extentOf(row[index] ?? [], fontSize, context));
    const widest = (key: keyof Extent): number =>
      cells.reduce((width, cell) => Math.max(width, cell[key]), 0);
    return { index, least: widest('least'), most: widest('most'), lengths: cells.map(({ total }) => total) };
  });
}

/** Typst never ends if a repeated header holds a footnote. So the header gets the mark, and the first row the note. */
function moveNotes(header: Element[], firstCell: Element): void {
  walk(group(header), (content) => {
    if (typeof content === 'string' || content.type !== 'footnote') return;
    firstCell.children.push({ ...content, props: { ...content.props, unmarked: true } });
    Object.assign(content, { type: 'mention', children: [] });
  });
}

/** Sets some of a table's columns. `frame` has the size of the table's type. */
function partOf(table: Table, columns: Column[], frame: Frame, context: Context): Element {
  const { fontSize } = frame;
  const room = frame.width / fontSize - 2 * PADDING * columns.length;
  const widths = columnWidths(columns, Math.max(room, columns.length));
  const [header = [], ...body] = [table.header, ...table.rows].map((row, rowIndex) => {
    const breakable = columns.some(
      ({ lengths }, at) => (lengths[rowIndex] ?? 0) > SHORT_ROW * (widths[at] ?? 1),
    );
    return columns.map(({ index }, at) => {
      const inside = { ...frame, width: (widths[at] ?? 1) * fontSize, height: frame.height / 2 };
      return element('cell', inlinesOf(row[index] ?? [], inside, context), { breakable });
    });
  });
  const firstCell = body[0]?.[0];
  const repeat = !!firstCell && header.every(({ props }) => !props.breakable);
  if (repeat) moveNotes(header, firstCell);
  const hasHeader = table.header.some((cell) => cell.length > 0);
  return element('table', [...(hasHeader ? [element('header', header, { repeat })] : []), ...body.flat()], {
    size: fontSize,
    padding: PADDING * fontSize,
    widths: widths.map((width) => (width + 2 * PADDING) * fontSize),
    align: columns.map(({ index }) => table.align[index] ?? 'start'),
    header: hasHeader,
  });
}

export function tableOf(table: Table, frame: Frame, context: Context): Content {
  const columns = columnsOf(table, frame.fontSize, context);
  const settings = SCALES.map((scale) => ({ fontSize: frame.fontSize * scale, padding: PADDING }));
  const { setting, parts, note } = fitTable(columns, frame.width, settings);
  const { fontSize } = setting;
  if (note) context.notes.add(note);
  return group(parts.map((part) => partOf(table, part, { ...frame, fontSize }, context)));
}

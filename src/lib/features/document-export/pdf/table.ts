/** Fits a table to the page: first by wrapping, then by smaller type, and at last by splitting it between columns. */
import type { Inline, Table } from '$lib/markdown/nodes';
import { element, group, walk, type Content, type Element } from './content';
import type { Context, Frame } from './context';
import { inlinesOf } from './inlines';
import { naturalWidthOf } from './pictures';
import { BETWEEN_WORDS, INLINE_CODE_SCALE, prose, widthOf } from './words';

/** The sizes of type to try, as shares of that around the table. */
const SCALES = [0.9, 0.8, 0.7];
const SPLIT_SCALE = 0.8;
/** At each side of a cell, in ems. */
const PADDING = 0.6;
/** A column gets no more than this many ems for the sake of one long word, and pictures no fewer. */
const LONGEST_WORD = 12;
const SMALLEST_PICTURE = 6;
/** A row of up to this many lines is not split between pages, and is repeated if it is the header. */
const SHORT_ROW = 8;

/** In ems: `least` is the width that breaks no word, and `most` the one that breaks no line. */
interface Extent {
  least: number;
  most: number;
}

interface Column extends Extent {
  index: number;
  /** How long the content of each cell would be in one line. A picture counts as endless, since it may be tall. */
  lengths: number[];
}

const needOf = ({ least }: Extent): number => least + 2 * PADDING;
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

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

/** Shares out the room. Columns that need little get all they need, and the others wrap. */
function columnWidths(columns: Extent[], room: number): number[] {
  const most = sum(columns.map((column) => column.most));
  // A small table keeps its own width, so that the eye can follow its rows.
  if (most <= room)
    return columns.map((column) => column.most + (most > room / 2 ? (room - most) / columns.length : 1));
  const least = sum(columns.map((column) => column.least));
  if (least >= room) return columns.map((column) => (column.least * room) / least);
  const widthsAt = (level: number): number[] =>
    columns.map((column) => Math.max(column.least, Math.min(column.most, level * Math.sqrt(column.most))));
  let [low, high] = [0, room];
  while (high - low > 0.001) {
    const middle = (low + high) / 2;
    if (sum(widthsAt(middle)) > room) high = middle;
    else low = middle;
  }
  return widthsAt(low);
}

/** The columns of each part of a table. Every part repeats the first, which names the rows. */
function splitColumns(columns: Column[], room: number): Column[][] {
  const parts = [columns.slice(0, 2)];
  for (const column of columns.slice(2)) {
    const part = parts.at(-1) ?? [];
    if (sum([...part, column].map(needOf)) <= room) part.push(column);
    else parts.push([...columns.slice(0, 1), column]);
  }
  return parts;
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
  const need = sum(columns.map(needOf)) * frame.fontSize;
  const fontSize = frame.fontSize * (SCALES.find((scale) => need * scale <= frame.width) ?? SPLIT_SCALE);
  const parts = splitColumns(columns, frame.width / fontSize + 0.01);
  if (parts.length > 1)
    context.notes.add(
      `A table of ${columns.length} columns is wider than the page, so it is set in ${parts.length} parts.`,
    );
  return group(parts.map((part) => partOf(table, part, { ...frame, fontSize }, context)));
}

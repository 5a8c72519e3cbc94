import { Paragraph, Table as WordTable, TableCell, TableRow } from 'docx';
import type { Inline, Row, Table } from '$lib/markdown/nodes';
import { childNodesOf, plainText } from '$lib/markdown/words';
import { writeInlines, type Line } from './runs';
import { CELL_PADDING } from './styles';
import type { Writing } from './writing';

/** Word refuses a file with a wider table. */
const MAX_COLUMNS = 63;
/** A generous guess at the width of one character. A short word may be of wide ones, so it gets one more. */
const CHARACTER_WIDTH = 115;
/** A longer word, such as an address, may be broken. */
const LONGEST_WORD = 20;
const LONGEST_LINE = 70;
const PICTURE_CHARACTERS = 24;
/** A row with more text than this may be higher than a page, and must be allowed to break. */
const SHORT_ROW = 400;
const WIDE_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const hasPicture = (node: Inline): boolean =>
  node.kind.endsWith('-image') || (childNodesOf(node) as Inline[]).some(hasPicture);

/** Shares out the width as a browser does: each column gets its longest word, and the rest goes by the length of its text. */
function columnWidths(rows: Row[], count: number, room: number): number[] {
  const [least, most] = [Array<number>(count).fill(2), Array<number>(count).fill(2)];
  for (const row of rows)
    row.forEach((cell, column) => {
      const text = plainText(cell).replace(WIDE_CHARACTER, 'x ');
      const floor = cell.some(hasPicture) ? PICTURE_CHARACTERS : 0;
      const word = text.split(/\s/).reduce((longest, { length }) => Math.max(longest, length), floor);
      least[column] = Math.max(least[column] ?? 0, Math.min(word, LONGEST_WORD));
      most[column] = Math.max(most[column] ?? 0, floor, Math.min(text.length, LONGEST_LINE));
    });
  const widthOf = (characters: number): number => (characters + 1) * CHARACTER_WIDTH + 2 * CELL_PADDING;
  const [narrow, wide] = [least.map(widthOf), most.map(widthOf)];
  const share = Math.min(Math.max((room - sum(narrow)) / (sum(wide) - sum(narrow) || 1), 0), 1);
  const widths = narrow.map((width, column) => width + share * ((wide[column] ?? 0) - width));
  const scale = room / sum(widths);
  return widths.map((width) => Math.floor(width * scale));
}

/** A table with too many columns for Word becomes several. */
export function writeTable(
  table: Table,
  indent: number,
  { rtl, width }: Line,
  writing: Writing,
): WordTable[] {
  const tables: WordTable[] = [];
  for (let first = 0; first < table.align.length; first += MAX_COLUMNS) {
    const align = table.align.slice(first, first + MAX_COLUMNS);
    const rows = [table.header, ...table.rows].map((row) =>
      align.map((_, column) => row[first + column] ?? []),
    );
    const widths = columnWidths(rows, align.length, width);
    const writeRow = (row: Row, index: number): TableRow =>
      new TableRow({
        tableHeader: index === 0 || undefined,
        cantSplit: plainText(row.flat()).length < SHORT_ROW || undefined,
        children: row.map((cell, column) => {
          const room = Math.max((widths[column] ?? 0) - 2 * CELL_PADDING, CELL_PADDING);
          const paragraph = new Paragraph({
            style: index === 0 ? 'TableHeading' : 'TableText',
            keepNext: (index === 0 && rows.length > 1) || undefined,
            bidirectional: rtl || undefined,
            alignment: align[column] ?? undefined,
            children: writeInlines(cell, { rtl, width: room }, writing),
          });
          return new TableCell({ children: [paragraph] });
        }),
      });
    tables.push(
      new WordTable({
        style: 'Table',
        tableLook: { firstRow: true, noHBand: true, noVBand: true },
        layout: 'fixed',
        width: { type: 'dxa', size: sum(widths) },
        columnWidths: widths,
        indent: indent ? { type: 'dxa', size: indent } : undefined,
        visuallyRightToLeft: rtl || undefined,
        rows: rows.map(writeRow),
      }),
    );
  }
  if (tables.length > 1)
    writing.notes.add(`A table was split, since Word allows no more than ${MAX_COLUMNS} columns.`);
  return tables;
}

import { Paragraph, Table as WordTable, TableCell, TableRow } from 'docx';
import type { Row, Table } from '$lib/markdown/nodes';
import { plainText } from '$lib/markdown/words';
import { estimateColumns } from '../table-estimate';
import { columnWidths, fitTable, sum } from '../table-fit';
import { Comments } from './comments';
import { writeInlines, type Line } from './runs';
import { CELL_PADDING, TABLE_SIZES } from './styles';
import type { Writing } from './writing';

/** A row with more text than this may be higher than a page, and must be allowed to break. */
const SHORT_ROW = 400;

/** Lengths are in twentieths of a point. */
const SETTINGS = TABLE_SIZES.map(({ suffix, size, margin }) => {
  const fontSize = size * 10;
  return { suffix, margin, fontSize, padding: margin / fontSize };
});

/** A table that is too wide for the page becomes several. So none has more than the 63 columns that Word allows. */
export function writeTable(
  table: Table,
  indent: number,
  { rtl, width }: Line,
  writing: Writing,
): WordTable[] {
  const { setting, parts, note } = fitTable(estimateColumns(table), width, SETTINGS);
  const { suffix, margin, fontSize } = setting;
  if (note) writing.notes.add(note);
  const rows = [table.header, ...table.rows];
  // A comment can be in only one place, although the first column is in every part.
  const uncommented = { ...writing, comments: new Comments({ blocks: [] }, writing.footnotes) };

  return parts.map((columns, part) => {
    const room = Math.max(width - 2 * margin * columns.length, fontSize * columns.length);
    const shares = columnWidths(columns, room / fontSize);
    const widths = shares.map((share) => Math.floor((share * room) / sum(shares)));
    const writeRow = (row: Row, rowIndex: number): TableRow =>
      new TableRow({
        tableHeader: rowIndex === 0 || undefined,
        cantSplit:
          plainText(columns.flatMap(({ index }) => row[index] ?? [])).length < SHORT_ROW || undefined,
        children: columns.map(({ index }, at) => {
          const line = { rtl, width: widths[at] ?? 0 };
          const paragraph = new Paragraph({
            style: `${rowIndex === 0 ? 'TableHeading' : 'TableText'}${suffix}`,
            keepNext: (rowIndex === 0 && rows.length > 1) || undefined,
            bidirectional: rtl || undefined,
            alignment: table.align[index] ?? undefined,
            children: writeInlines(row[index] ?? [], line, part > 0 && at === 0 ? uncommented : writing),
          });
          return new TableCell({ children: [paragraph] });
        }),
      });
    const outerWidths = widths.map((inner) => inner + 2 * margin);
    return new WordTable({
      style: 'Table',
      tableLook: { firstRow: true, noHBand: true, noVBand: true },
      layout: 'fixed',
      width: { type: 'dxa', size: sum(outerWidths) },
      columnWidths: outerWidths,
      margins: margin === CELL_PADDING ? undefined : { top: 60, bottom: 60, left: margin, right: margin },
      indent: indent ? { type: 'dxa', size: indent } : undefined,
      visuallyRightToLeft: rtl || undefined,
      rows: rows.map(writeRow),
    });
  });
}

import { unwrapped } from '$lib/workspace/formats/office/docx/wrappers';
import { checkTableSize } from '$lib/workspace/formats/office/text/tables';
import { child, flagOf, integerOf, valueOf, type XmlElement } from '$lib/workspace/formats/office/xml';
import { flattened, isBlank, type Alignment, type Part, type Piece } from './model';
import type { Reading } from './reading';

interface Cell {
  /** The column of the table's grid that it begins at. */
  start: number;
  parts: Part[];
  align: Alignment;
}

export function alignmentOf(properties: XmlElement | undefined): Alignment {
  const side = valueOf(properties, 'jc');
  if (side === 'center') return side;
  return (side === 'right' || side === 'end') && !flagOf(properties, 'bidi') ? 'right' : undefined;
}

/** A table of one cell is only a box around its content. */
export function readTable(
  table: XmlElement,
  { losses }: Reading,
  readCell: (cell: XmlElement) => Part[],
): Part[] {
  const rows = unwrapped(table).flatMap((row): Cell[][] => {
    if (row.name !== 'tr') return [];
    if (child(row, 'trPr', 'del') ?? child(row, 'trPr', 'ins')) losses.add('tracked');
    if (child(row, 'trPr', 'del')) return [];
    let end = Math.max(integerOf(valueOf(row, 'trPr', 'gridBefore')) ?? 0, 0);
    const cells = unwrapped(row).filter(({ name }) => name === 'tc');
    return [
      cells.map((cell) => {
        const [start, span] = [end, Math.max(integerOf(valueOf(cell, 'tcPr', 'gridSpan')) ?? 1, 1)];
        end += span;
        if (span > 1 || child(cell, 'tcPr', 'vMerge') || child(cell, 'tcPr', 'hMerge')) losses.add('merged');
        return { start, parts: readCell(cell), align: alignmentOf(child(cell, 'p', 'pPr')) };
      }),
    ];
  });
  const cells = rows.flat();
  if (cells.length <= 1)
    return cells.flatMap(({ parts }) => (parts.length > 0 ? { kind: 'quote', parts } : []));
  if (cells.some(({ parts }) => parts.some(({ kind }) => kind === 'table'))) losses.add('nested');

  const starts = [...new Set(cells.map(({ start }) => start))].sort((a, b) => a - b);
  checkTableSize(rows.length * starts.length);
  const grid = rows.map((row) => {
    const byStart = new Map(row.map((cell) => [cell.start, cell]));
    return starts.map((start) => byStart.get(start));
  });
  const align = starts.map((_, column) => {
    const filled = grid.slice(1).flatMap((row) => (row[column]?.parts.length ? [row[column].align] : []));
    return new Set(filled).size === 1 ? filled[0] : undefined;
  });
  const [header = [], ...body] = grid.map((row) => row.map((cell) => flattened(cell?.parts ?? [])));
  return [{ kind: 'table', align, rows: [header.map(withoutBold), ...body] }];
}

/** A header is bold anyway. */
function withoutBold(cell: Piece[]): Piece[] {
  if (cell.every((piece) => piece.bold || isBlank(piece))) for (const piece of cell) piece.bold = false;
  return cell;
}

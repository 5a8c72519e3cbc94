import Papa from 'papaparse';
import { isLikeFormula } from '$lib/workspace/formats/data/cells/text';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';

/** Each cell is a change of its own in the file's history. */
const MAX_PASTED_CELLS = 2000;

/** Spreadsheets end what they copy with a line break, which is no part of the last cell. */
export function withoutLastBreak(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/\n$/, '');
}

/** The rows of cells in tab-separated text from the clipboard. Line breaks in a cell become LF. */
export function pastedCells(text: string): string[][] {
  const plain = withoutLastBreak(text);
  const { data, errors } = Papa.parse<string[]>(plain, { delimiter: '\t', newline: '\n' });
  // Text that is not from a spreadsheet may have quotes that enclose no cell.
  const rows = errors.length > 0 || plain === '' ? plain.split('\n').map((line) => line.split('\t')) : data;
  // The grid itself copies such text with an apostrophe before it.
  return rows.map((cells) =>
    cells.map((cell) => (cell.startsWith("'") && isLikeFormula(cell.slice(1)) ? cell.slice(1) : cell)),
  );
}

const counted = (count: number, unit: string): string =>
  `${count.toLocaleString('en')} ${unit}${count === 1 ? '' : 's'}`;

/**
 * The values to write from a selection's first cell on. One value fills a selection, unless that includes the header,
 * whose position is negative. It throws if they do not fit in the table.
 */
export function fitToRange(
  cells: string[][],
  { top, left, bottom, right }: CellRange,
  size: { rows: number; columns: number },
): string[][] {
  const widest = cells.reduce((most, row) => Math.max(most, row.length), 0);
  const fills = cells.length === 1 && widest === 1 && top >= 0;
  const [height, width] = fills ? [bottom - top + 1, right - left + 1] : [cells.length, widest];
  const [rows, columns] = [size.rows - top, size.columns - left];
  if (height > rows || width > columns) {
    const [has, room] = height > rows ? [counted(height, 'row'), rows] : [counted(width, 'column'), columns];
    throw new Error(
      `Nothing was pasted: the cells take ${has}, and there is room for ${room.toLocaleString('en')} here. Add rows and columns in Source.`,
    );
  }
  if (height * width > MAX_PASTED_CELLS)
    throw new Error(
      `Nothing was pasted: the grid takes up to ${counted(MAX_PASTED_CELLS, 'cell')} at a time. Paste more in Source.`,
    );
  return fills ? Array.from({ length: height }, () => Array<string>(width).fill(cells[0]?.[0] ?? '')) : cells;
}

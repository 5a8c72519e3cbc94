import type { TextRun } from '$lib/workspace/formats/xlsx/sheet-types';

/** A cell of a CSV file has only its text. One of a workbook may also have the value that the text shows. */
export interface TableCell {
  text: string;
  number?: number;
  /** A date, as Excel's count of days. */
  days?: number;
  /** The parts of the text, where some of it is raised, lowered or struck out. */
  runs?: TextRun[];
}

/** The cells of a CSV file or of one sheet. Rows and columns are counted from 0, as they are in the file. */
export interface Table {
  readonly rowCount: number;
  readonly columnCount: number;
  /** Sentences about the file that the user should see, such as where it is malformed. */
  readonly notes: string[];
  /** The cells of a row from column `first` to `last`, both included. Those past the row's end may be left out. */
  cells(row: number, first?: number, last?: number): TableCell[];
  /** The last column of each merged cell that starts in a row, by its first column. */
  merged?(row: number): Map<number, number> | undefined;
  /** The rows below one that hold something past its last cell. In a CSV file, their cells may have slipped. */
  widerRows?(row: number): { first: number; count: number } | undefined;
}

export const EMPTY_CELL: TableCell = { text: '' };

export function cellAt(table: Table, row: number, column: number): TableCell {
  return table.cells(row, column, column)[0] ?? EMPTY_CELL;
}

export function isEmpty({ text }: TableCell): boolean {
  return text.trim() === '';
}

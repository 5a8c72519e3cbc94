/* What a worksheet holds, as plain data that can be posted from a worker. Rows and columns are counted from 0. */

import type { Relationship } from '../office/package';

export interface Sheet {
  /** Only the rows that hold something or are hidden, in order. */
  rows: SheetRow[];
  /** The size of the block from A1 to the last cell that holds something. */
  rowCount: number;
  columnCount: number;
  /** The columns that have a width of their own or are hidden. */
  columns: ColumnSpan[];
  /** A merged range shows the value of its top left cell. */
  merges: CellRange[];
  links: SheetLink[];
  /** What is printed above and below each page, with Excel's codes such as `&P` for the page number. */
  headers: string[];
  footers: string[];
}

export interface SheetLink {
  range: CellRange;
  /** An address, or `#` and a place in this workbook. */
  url: string;
}

export interface SheetRow {
  index: number;
  hidden?: true;
  /** Only the cells that hold something, in order. */
  cells: Cell[];
}

export interface Cell {
  column: number;
  /** An `uncalculated` cell has a formula whose result the file does not store. */
  kind: 'text' | 'number' | 'date' | 'boolean' | 'error' | 'uncalculated';
  /**
   * What Excel shows. Raised and lowered digits are Unicode's, as in `10⁶`. An uncalculated cell shows its formula, as
   * in `=SUM(A1:A9) (not calculated)`.
   */
  text: string;
  /** The unrounded value of a number. For a date it is the count of days that Excel stores, in the 1900 system. */
  number?: number;
  /** The digits of a whole number that is too long for `number` to hold them all. */
  digits?: string;
  /** The number format of a number or a date, unless that is General. */
  format?: string;
  /** Without its `=`. */
  formula?: string;
  /** The parts of the text, where some of it is raised, lowered or struck out. */
  runs?: TextRun[];
  /** The picture that fills the cell. `text` is then its description. */
  picture?: Relationship;
}

export interface TextRun {
  text: string;
  position?: 'superscript' | 'subscript';
  struck?: true;
}

export interface ColumnSpan {
  first: number;
  last: number;
  /** In characters. Excel's default is about 9. */
  width?: number;
  hidden?: true;
}

/** All four edges are part of the range. */
export interface CellRange {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

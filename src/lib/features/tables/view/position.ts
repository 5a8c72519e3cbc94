/** A cell's place in the grid. Its row counts the rows on show from 0, so it changes with sorting and filtering. */
export interface Position {
  row: number;
  column: number;
}

/** The header's row, as a position. */
export const HEADER = -1;

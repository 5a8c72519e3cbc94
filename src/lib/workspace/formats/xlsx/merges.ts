import type { CellRange } from './sheet-types';

/** The merged cells that are wider than a column: the last column of each, by its row and then its first column. */
export function mergedColumns(merges: CellRange[]): Map<number, Map<number, number>> {
  const rows = new Map<number, Map<number, number>>();
  for (const { top, left, right } of merges)
    if (right > left) rows.set(top, (rows.get(top) ?? new Map<number, number>()).set(left, right));
  return rows;
}

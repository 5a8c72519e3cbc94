import type { Cell, Sheet } from '$lib/workspace/formats/xlsx/sheet-types';
import { EMPTY_CELL, type Table, type TableCell } from './table';

function tableCell({ kind, text, number }: Cell): TableCell {
  return kind === 'date' ? { text, days: number } : { text, number: kind === 'number' ? number : undefined };
}

export function sheetTable({ rows, rowCount, columnCount, columns }: Sheet): Table {
  const cellsByRow = new Map(rows.map(({ index, cells }) => [index, cells]));
  const hidesSome =
    rows.some(({ hidden, cells }) => hidden && cells.length > 0) ||
    columns.some(({ hidden, first }) => hidden && first < columnCount);
  return {
    rowCount,
    columnCount,
    notes: hidesSome ? ['Rows or columns that Excel hides are shown here, and count in sums.'] : [],
    cells(row, first = 0, last = Infinity) {
      const found: TableCell[] = [];
      for (const cell of cellsByRow.get(row) ?? []) {
        if (cell.column > last) break;
        if (cell.column < first) continue;
        while (found.length < cell.column - first) found.push(EMPTY_CELL);
        found.push(tableCell(cell));
      }
      return found;
    },
  };
}

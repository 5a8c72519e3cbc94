import { mergedColumns } from '$lib/workspace/formats/xlsx/merges';
import type { Cell, Sheet } from '$lib/workspace/formats/xlsx/sheet-types';
import { hundredth } from '../values/decimal';
import { EMPTY_CELL, type Table, type TableCell } from './table';

/** A format can show a percent sign as plain text, as `0"%"` does. Its 5% is then stored as 5, and not as 0.05. */
function hasPlainPercentSign(format: string): boolean {
  return format.includes('%') && !format.replace(/"[^"]*"|[\\_*]./g, '').includes('%');
}

function tableCell({ kind, text, number, format = '', runs }: Cell): TableCell {
  if (kind === 'date') return { text, runs, days: number };
  if (kind !== 'number') return { text, runs };
  const isScaled = hasPlainPercentSign(format) && text.includes('%');
  return { text, runs, number: isScaled ? hundredth(String(number)) : number };
}

export function sheetTable({ rows, rowCount, columnCount, columns, merges }: Sheet): Table {
  const cellsByRow = new Map(rows.map(({ index, cells }) => [index, cells]));
  const mergedByRow = mergedColumns(merges);
  const hidesSome =
    rows.some(({ hidden, cells }) => hidden && cells.length > 0) ||
    columns.some(({ hidden, first }) => hidden && first < columnCount);
  return {
    rowCount,
    columnCount,
    notes: hidesSome ? ['Rows or columns that Excel hides are shown here, and count in sums.'] : [],
    merged: (row) => mergedByRow.get(row),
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

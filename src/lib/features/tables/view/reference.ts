import { MAX_SELECTION_LENGTH, type FileSelection } from '$lib/domain/file-places';
import { markdownRow } from '$lib/workspace/formats/markdown';
import { columnName, rangeName } from '$lib/workspace/formats/xlsx/references';
import { writeRuns } from '$lib/workspace/formats/xlsx/runs';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import { cellAt, EMPTY_CELL, isEmpty } from '../sources/table';
import { HEADER } from './position';
import type { TableView } from './table-view';

const MAX_COLUMNS = 50;
/** Leaves room for the sentences that say what was cut. */
const MAX_TABLE_LENGTH = MAX_SELECTION_LENGTH - 300;

const count = (value: number): string => value.toLocaleString('en');

/** The selected rows are a range of the file only if they are all the rows between the first and the last of them. */
function whereOf(rows: Uint32Array, { left, right }: CellRange, headerRow: number): string {
  const top = rows.reduce((least, row) => Math.min(least, row), rows[0] ?? Math.max(headerRow, 0));
  const bottom = rows.reduce((most, row) => Math.max(most, row), top);
  const range = rangeName({ top, left, bottom, right });
  return bottom - top < Math.max(rows.length, 1) ? range : `${range} (${count(rows.length)} of its rows)`;
}

/**
 * A range of positions as a model should get it: a table with the header's names and the file's row numbers, without
 * its empty rows. One cell is only its column's name and its text, and cells that are all empty have no text.
 */
export function describeRange(view: TableView, range: CellRange, sheet?: string): FileSelection {
  const { table, layout } = view;
  const { left } = range;
  // A workbook's text is read for marks, so its own signs need escapes.
  const markdownOf = ({ text, runs } = EMPTY_CELL): string =>
    sheet === undefined ? text : writeRuns(runs ?? [{ text }]);
  const right = Math.min(range.right, left + MAX_COLUMNS - 1);
  const rows = view.rows.subarray(Math.max(range.top, 0), range.bottom + 1);
  const names = layout.columns.slice(left, right + 1).map(({ name }) => name);

  const where = (sheet === undefined ? '' : `${sheet}!`) + whereOf(rows, range, layout.headerRow);
  if (range.bottom === HEADER) return { where, text: layout.headerRow < 0 ? '' : names.join(', ') };
  if (rows.every((row) => table.cells(row, left, range.right).every(isEmpty))) return { where, text: '' };
  if (rows.length === 1 && left === range.right) {
    const text = markdownOf(cellAt(table, rows[0] ?? 0, left));
    if (text.length < MAX_TABLE_LENGTH)
      return { where, text: layout.headerRow < 0 ? text : `${names[0]}: ${text}` };
  }

  let text = `${markdownRow(['Row', ...names])}\n${markdownRow(['---', ...names.map(() => '---')])}`;
  const notes = right < range.right ? [`Only the columns up to ${columnName(right)} are included.`] : [];
  for (const [index, row] of rows.entries()) {
    const cells = table.cells(row, left, right);
    if (cells.every(isEmpty)) continue;
    const line = `\n${markdownRow([String(row + 1), ...names.map((_, at) => markdownOf(cells[at]))])}`;
    if (text.length + line.length <= MAX_TABLE_LENGTH) text += line;
    else {
      if (index === 0) text = `${(text + line).slice(0, MAX_TABLE_LENGTH)}…`;
      const included = index === 0 ? 'the start of the first' : `the first ${count(index)}`;
      notes.push(
        `Only ${included} of the ${count(rows.length)} selected rows ${index > 1 ? 'are' : 'is'} included.`,
      );
      break;
    }
  }
  return {
    where,
    text: notes.length > 0 ? `${text}\n[${notes.join(' ')}]` : text,
  };
}

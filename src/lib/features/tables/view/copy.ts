import { isLikeFormula } from '$lib/workspace/formats/data/cells/text';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import { EMPTY_CELL, type TableCell } from '../sources/table';
import type { TableView } from './table-view';

const MAX_COPIED_CHARACTERS = 10_000_000;

/** A spreadsheet runs pasted text that starts like a formula, unless an apostrophe comes first. */
function pasteable(cell: TableCell): string {
  const isFormula = cell.number === undefined && isLikeFormula(cell.text);
  const text = isFormula ? `'${cell.text}` : cell.text;
  return /[\t\r\n]|^\s*"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A range of positions as tab-separated text, which spreadsheets paste as cells. */
export async function copyRange(view: TableView, range: CellRange): Promise<string> {
  const lines: string[] = [];
  const width = range.right - range.left + 1;
  let length = 0;
  await view.scan(range, (cells, position) => {
    if (view.rowAt(position) < 0) return;
    const line = Array.from({ length: width }, (_, at) => pasteable(cells[at] ?? EMPTY_CELL)).join('\t');
    if ((length += line.length + 1) > MAX_COPIED_CHARACTERS)
      throw new Error(
        'The selection has over 10 million characters. Copy a part of it, or download the file.',
      );
    lines.push(line);
  });
  // A paste drops the last line break, and would lose an empty last line with it.
  return lines.join('\n') + (lines.at(-1) === '' ? '\n' : '');
}

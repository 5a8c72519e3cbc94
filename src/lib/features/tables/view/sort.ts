import { cellAt, isEmpty, type Table } from '../sources/table';
import { compareText } from '../values/text';
import type { ColumnReader } from './column-reader';
import type { Sort } from './settings';

/** In either direction, numbers come first, then dates, then text, and empty cells last. */
const GROUPS = { number: 0, date: 1, text: 2, empty: 3 };

/** The place of each text in alphabetical order. Texts that compare as equal share a place. */
function ranksOf(texts: string[]): Uint32Array {
  const order = texts.map((_, index) => index).sort((a, b) => compareText(texts[a] ?? '', texts[b] ?? ''));
  const ranks = new Uint32Array(texts.length);
  for (const [place, index] of order.entries()) {
    const before = order[place - 1];
    const tied = before !== undefined && compareText(texts[before] ?? '', texts[index] ?? '') === 0;
    ranks[index] = tied ? (ranks[before] ?? 0) : place;
  }
  return ranks;
}

/** Sorts rows by one column. Rows with equal cells keep their order. */
export function sortRows(
  table: Table,
  rows: Uint32Array,
  { column, direction }: Sort,
  reader: ColumnReader,
): Uint32Array {
  const groups = new Uint8Array(rows.length);
  const keys = new Float64Array(rows.length);
  // Collating is slow, so each distinct text gets a number, and is ranked once.
  const textIds = new Map<string, number>();
  rows.forEach((row, at) => {
    const cell = cellAt(table, row, column);
    const isKnownText = (cell.number ?? cell.days) === undefined && textIds.has(cell.text);
    const value = isKnownText ? undefined : reader.value(cell);
    if (value) [groups[at], keys[at]] = [GROUPS[value.kind], value.amount];
    else if (isEmpty(cell)) groups[at] = GROUPS.empty;
    else {
      if (!textIds.has(cell.text)) textIds.set(cell.text, textIds.size);
      [groups[at], keys[at]] = [GROUPS.text, textIds.get(cell.text) ?? 0];
    }
  });
  const ranks = ranksOf([...textIds.keys()].map((text) => text.trim()));
  groups.forEach((group, at) => {
    if (group === GROUPS.text) keys[at] = ranks[keys[at] ?? 0] ?? 0;
  });

  const sign = direction === 'ascending' ? 1 : -1;
  const textAt = (at: number): string => cellAt(table, rows[at] ?? 0, column).text;
  const compare = (a: number, b: number): number => {
    const [first = 0, second = 0] = [keys[a], keys[b]];
    // Long numbers, such as ids, can differ in digits that a double does not keep.
    const isInexact = first === second && Math.abs(first) > Number.MAX_SAFE_INTEGER;
    return isInexact ? Math.sign(first) * compareText(textAt(a), textAt(b)) : first - second;
  };
  return rows
    .map((_, at) => at)
    .sort((a, b) => (groups[a] ?? 0) - (groups[b] ?? 0) || sign * compare(a, b) || a - b)
    .map((at) => rows[at] ?? 0);
}

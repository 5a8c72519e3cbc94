import { isTotalLabel, mentionsTotal } from '$lib/workspace/formats/data/cells/text';
import { cellAt, type Table } from '../sources/table';
import { ColumnReader } from './column-reader';
import { isNumeric, type Layout } from './layout';
import type { ViewSettings } from './settings';

/** A label is looked for in so many columns, from the first that holds something. */
const LABEL_COLUMNS = 3;
/** Each column that is checked costs a pass through the table. */
const MAX_CHECKED_COLUMNS = 6;
/** A total may differ from the sum by this share, since the numbers above it may have been rounded. */
const TOLERANCE = 1e-4;

/** A row that is labelled as a total or a subtotal. */
export interface TotalRow {
  label: string;
  /** Its numbers are the sums of rows above it. Otherwise it may be an ordinary row, such as a company named Total. */
  addsUp: boolean;
}

/** What one row's numbers say about whether it is a total. */
interface Evidence {
  label: string;
  numbers: number;
  matches: number;
  /** The most numbers that one of its matches is the sum of. */
  terms: number;
}

/** The text in one of a row's first cells that calls it a total. */
export function totalLabel(table: Table, { columns }: Layout, row: number): string | undefined {
  const left = Math.max(
    0,
    columns.findIndex(({ widest }) => widest.length > 0),
  );
  return table
    .cells(row, left, left + LABEL_COLUMNS - 1)
    .find(({ text }) => mentionsTotal(text))
    ?.text.trim();
}

function labelledRows(table: Table, layout: Layout): Map<number, Evidence> {
  const rows = new Map<number, Evidence>();
  for (let row = layout.firstRow; row < table.rowCount; row++) {
    const label = totalLabel(table, layout, row);
    if (label) rows.set(row, { label, numbers: 0, matches: 0, terms: 0 });
  }
  return rows;
}

/** Compares each labelled row's number in a column with the sum of the rows above it. */
function checkColumn(table: Table, reader: ColumnReader, rows: Map<number, Evidence>): void {
  let [sum, terms] = [0, 0];
  // A total covers the rows since the top, since the last total, or since the last total of totals.
  const top = { sum, terms };
  let [group, section] = [top, top];
  for (let row = reader.firstRow; row < table.rowCount; row++) {
    const value = reader.value(cellAt(table, row, reader.column));
    if (value?.kind !== 'number' || value.amount === 0) continue;
    const { amount } = value;
    const evidence = rows.get(row);
    const start =
      evidence &&
      [group, section, top].find((each) => Math.abs(sum - each.sum - amount) <= Math.abs(amount) * TOLERANCE);
    if (evidence) evidence.numbers++;
    if (evidence && start) {
      evidence.matches++;
      evidence.terms = Math.max(evidence.terms, terms - start.terms);
      if (start !== group) section = { sum, terms };
      group = { sum, terms };
    } else [sum, terms] = [sum + amount, terms + 1];
  }
}

/** The rows of totals, by their row in the file and in that order. */
export function findTotalRows(
  table: Table,
  layout: Layout,
  { notations }: ViewSettings,
): Map<number, TotalRow> {
  const rows = labelledRows(table, layout);
  const labelled = [...rows.keys()];
  const filled = layout.columns.flatMap(({ numeric }, column) =>
    numeric && labelled.some((row) => isNumeric(cellAt(table, row, column))) ? column : [],
  );
  for (const column of filled.slice(0, MAX_CHECKED_COLUMNS))
    checkColumn(table, new ColumnReader(table, layout.firstRow, column, notations[column]), rows);

  const fits = ({ matches, numbers }: Evidence): boolean => matches > 0 && matches * 2 >= numbers;
  // A number that only repeats the one above it may be chance, unless the table has other totals.
  const hasTotals = [...rows.values()].some((each) => fits(each) && each.terms > 1);
  const totals = new Map<number, TotalRow>();
  for (const [row, evidence] of rows) {
    const addsUp = hasTotals && fits(evidence);
    if (addsUp || isTotalLabel(evidence.label)) totals.set(row, { label: evidence.label, addsUp });
  }
  return totals;
}

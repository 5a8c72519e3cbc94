import { readNumber } from '$lib/workspace/formats/data/cells/numbers';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import { isEmpty, type TableCell } from '../sources/table';
import {
  add,
  EXCEL_DIGITS,
  formatDecimal,
  roundDecimals,
  shift,
  toDecimal,
  ZERO,
  type Decimal,
} from '../values/decimal';
import type { Ambiguity } from './column-reader';
import { HEADER } from './position';
import type { TableView } from './table-view';
import { totalLabel } from './total-rows';

export interface Summary {
  /** The cells that are not empty. The header does not count. */
  count: number;
  /** Those of them that are numbers. */
  numbers: number;
  /** It is missing if there are no numbers, or while one of them is ambiguous. */
  sum?: string;
  ambiguity?: Ambiguity;
  /** The selection has rows of totals among others. `otherSum` is the sum if they are treated the other way. */
  totals?: { label: string; rows: number; counted: boolean; otherSum: string };
}

/** The sum of the numbers that have one unit. */
class Total {
  #written = ZERO;
  #stored = ZERO;

  addWritten(literal: string): void {
    this.#written = add(this.#written, toDecimal(literal));
  }

  /** Adds a workbook's unrounded value. The sum gets at least as many decimals as the cell shows. */
  addStored(value: Decimal, shownDecimals: number): void {
    this.#stored = add(this.#stored, value);
    this.#written = add(this.#written, { digits: 0n, scale: shownDecimals });
  }

  get value(): Decimal {
    return add(this.#written, roundDecimals(this.#stored, EXCEL_DIGITS));
  }
}

function withUnit(value: Decimal, unit: string): string {
  const text = formatDecimal(value);
  if (unit === '' || unit === '%') return text + unit;
  return /\p{Sc}$/u.test(unit) ? text.replace(/^-?/, (sign) => sign + unit) : `${text} ${unit}`;
}

/** Different currencies, and percentages, are summed apart. Bare numbers join a currency if there is only one. */
function formatTotals(totals: Map<string, Total>): string {
  const sums = new Map([...totals].map(([unit, total]) => [unit, total.value]));
  const [currency, other] = [...sums.keys()].filter((unit) => unit !== '' && unit !== '%');
  if (currency && !other) {
    sums.set(currency, add(sums.get(currency) ?? ZERO, sums.get('') ?? ZERO));
    sums.delete('');
  }
  return [...sums].map(([unit, sum]) => withUnit(sum, unit)).join(' and ');
}

/** The count and the sums of the cells that it is given. */
class Tally {
  readonly #summary: Summary = { count: 0, numbers: 0 };
  readonly #totals = new Map<string, Total>();

  constructor(private readonly view: TableView) {}

  add(cell: TableCell, column: number): void {
    const { text, number, days } = cell;
    if (isEmpty(cell) && number === undefined) return;
    this.#summary.count++;
    if (number !== undefined) {
      const { unit = '', point = '' } = readNumber(text) ?? {};
      const value = shift(toDecimal(String(number)), unit === '%' ? 2 : 0);
      this.#countIn(unit).addStored(value, /\.(\d+)$/.exec(point)?.[1]?.length ?? 0);
    } else if (days === undefined) {
      const read = this.view.reader(column).number(text);
      if (read) this.#countIn(read.unit).addWritten(read.literal);
      if (read?.sure === false) this.#summary.ambiguity ??= { column, about: 'decimalMark', example: text };
    }
  }

  get summary(): Summary {
    const summary = this.#summary;
    return summary.numbers > 0 && !summary.ambiguity
      ? { ...summary, sum: formatTotals(this.#totals) }
      : summary;
  }

  #countIn(unit: string): Total {
    const total = this.#totals.get(unit) ?? new Total();
    this.#totals.set(unit, total);
    this.#summary.numbers++;
    return total;
  }
}

/**
 * The rows of totals among the selected ones, and whether they count. Whole columns are summed without the totals that
 * add up, so that nothing counts twice. Any other range was chosen cell by cell, so all of it counts.
 */
function totalsIn(view: TableView, { top, bottom }: CellRange): { totalRows: Set<number>; counted: boolean } {
  const rows = view.rows.subarray(Math.max(top, 0), bottom + 1);
  const isWhole = top === HEADER && rows.length === view.rows.length;
  // The sum of a few ordinary cells should not wait for a pass through the whole table.
  const mayHaveSome = isWhole || rows.some((row) => totalLabel(view.table, view.layout, row));
  const labelled = mayHaveSome ? [...rows.filter((row) => view.totals.has(row))] : [];
  const proved = isWhole ? labelled.filter((row) => view.totals.get(row)?.addsUp) : [];
  const counted = proved.length === 0 || proved.length === rows.length;
  return { totalRows: new Set(counted ? labelled : proved), counted };
}

/** The exact sum and the count of a range of positions. */
export async function summarise(view: TableView, range: CellRange, signal?: AbortSignal): Promise<Summary> {
  const { totalRows, counted } = totalsIn(view, range);
  const [all, others] = [new Tally(view), new Tally(view)];
  await view.scan(
    { ...range, top: Math.max(range.top, 0) },
    (cells, position) => {
      const isOther = totalRows.size > 0 && !totalRows.has(view.rowAt(position));
      for (const [offset, cell] of cells.entries()) {
        all.add(cell, range.left + offset);
        if (isOther) others.add(cell, range.left + offset);
      }
    },
    signal,
  );

  const [summary, other] = counted ? [all.summary, others.summary] : [others.summary, all.summary];
  if (totalRows.size === 0 || summary.numbers === other.numbers) return summary;
  if (!summary.sum || !other.sum) return all.summary;
  const [first = 0] = totalRows;
  const label = view.totals.get(first)?.label ?? '';
  return { ...summary, totals: { label, rows: totalRows.size, counted, otherSum: other.sum } };
}

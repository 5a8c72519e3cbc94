import { readNumber } from '$lib/workspace/formats/data/cells/numbers';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import { isEmpty, type TableCell } from '../sources/table';
import { add, formatDecimal, roundDecimals, shift, toDecimal, ZERO, type Decimal } from '../values/decimal';
import type { Ambiguity } from './column-reader';
import type { TableView } from './table-view';

/** A workbook stores binary fractions, of which Excel shows at most this many digits. */
const EXCEL_DIGITS = 15;

export interface Summary {
  /** The cells that are not empty. The header does not count. */
  count: number;
  /** Those of them that are numbers. */
  numbers: number;
  /** It is missing if there are no numbers, or while one of them is ambiguous. */
  sum?: string;
  ambiguity?: Ambiguity;
  /** The table's own row of totals is selected with other rows, and was left out so that nothing counts twice. */
  skipsTotal?: true;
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

/** The exact sum and the count of a range of positions. */
export async function summarise(view: TableView, range: CellRange, signal?: AbortSignal): Promise<Summary> {
  const summary: Summary = { count: 0, numbers: 0 };
  const totals = new Map<string, Total>();
  const countIn = (unit: string): Total => {
    const total = totals.get(unit) ?? new Total();
    totals.set(unit, total);
    summary.numbers++;
    return total;
  };

  function count(cell: TableCell, column: number): void {
    const { text, number, days } = cell;
    if (isEmpty(cell) && number === undefined) return;
    summary.count++;
    if (number !== undefined) {
      const { unit = '', point = '' } = readNumber(text) ?? {};
      const value = shift(toDecimal(String(number)), unit === '%' ? 2 : 0);
      countIn(unit).addStored(value, /\.(\d+)$/.exec(point)?.[1]?.length ?? 0);
    } else if (days === undefined) {
      const read = view.reader(column).number(text);
      if (read) countIn(read.unit).addWritten(read.literal);
      if (read?.sure === false) summary.ambiguity ??= { column, about: 'decimalMark', example: text };
    }
  }

  const top = Math.max(range.top, 0);
  await view.scan(
    { ...range, top },
    (cells, position) => {
      if (position > top && view.rowAt(position) === view.layout.totalRow) summary.skipsTotal = true;
      else cells.forEach((cell, offset) => count(cell, range.left + offset));
    },
    signal,
  );
  return totals.size > 0 && !summary.ambiguity ? { ...summary, sum: formatTotals(totals) } : summary;
}

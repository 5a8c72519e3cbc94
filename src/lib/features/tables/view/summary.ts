import { excerpt } from '$lib/base/text';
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
import { labelOf } from './footer';
import { HEADER } from './position';
import type { TableView } from './table-view';
import { totalLabel } from './total-rows';

const MAX_LABEL_LENGTH = 40;

/** Rows that could be treated either way. `label` is the first one's, and `otherSum` is the sum under the other way. */
export interface SpecialRows {
  label: string;
  rows: number;
  counted: boolean;
  otherSum: string;
}

export interface Summary {
  /** The cells that are not empty. The header does not count. */
  count: number;
  /** Those of them that are numbers. */
  numbers: number;
  /** It is missing if there are no numbers, or while one of them is ambiguous. */
  sum?: string;
  ambiguity?: Ambiguity;
  /** The selection has rows of totals among others. */
  totals?: SpecialRows;
  /** Whole columns end with notes that have numbers. */
  notes?: SpecialRows;
  /** Whole columns have numbers in ordinary rows below their last total. */
  late?: SpecialRows;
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

  include(other: Total): void {
    this.#written = add(this.#written, other.#written);
    this.#stored = add(this.#stored, other.#stored);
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

  get numbers(): number {
    return this.#summary.numbers;
  }

  static summaryOf(tallies: Tally[]): Summary {
    const summary: Summary = { count: 0, numbers: 0 };
    const totals = new Map<string, Total>();
    for (const tally of tallies) {
      const { count, numbers, ambiguity } = tally.#summary;
      summary.count += count;
      summary.numbers += numbers;
      if (ambiguity) summary.ambiguity ??= ambiguity;
      for (const [unit, total] of tally.#totals) {
        if (!totals.has(unit)) totals.set(unit, new Total());
        totals.get(unit)?.include(total);
      }
    }
    return summary.numbers > 0 && !summary.ambiguity ? { ...summary, sum: formatTotals(totals) } : summary;
  }

  #countIn(unit: string): Total {
    const total = this.#totals.get(unit) ?? new Total();
    this.#totals.set(unit, total);
    this.#summary.numbers++;
    return total;
  }
}

interface Part {
  kind: 'totals' | 'notes' | 'late';
  rows: Set<number>;
  counted: boolean;
}

/**
 * The selected rows that need a word, and whether they count. Whole columns are summed without the totals that add up
 * and the notes at the end. Any other range was chosen cell by cell, so all of it counts.
 */
function partsOf(view: TableView, { top, bottom }: CellRange): Part[] {
  const rows = view.rows.subarray(Math.max(top, 0), bottom + 1);
  const isWhole = top === HEADER && rows.length === view.rows.length;
  // The sum of a few ordinary cells should not wait for a pass through the whole table.
  if (!isWhole && !rows.some((row) => totalLabel(view.table, view.layout, row))) return [];
  const labelled = [...rows.filter((row) => view.totals.has(row))];
  if (!isWhole) return [{ kind: 'totals', rows: new Set(labelled), counted: true }];
  const proved = labelled.filter((row) => view.totals.get(row)?.addsUp);
  return [
    { kind: 'totals', rows: new Set(proved.length > 0 ? proved : labelled), counted: proved.length === 0 },
    { kind: 'notes', rows: view.footer.notes, counted: false },
    { kind: 'late', rows: view.footer.late, counted: true },
  ];
}

/** The exact sum and the count of a range of positions. */
export async function summarise(view: TableView, range: CellRange, signal?: AbortSignal): Promise<Summary> {
  const ordinary = new Tally(view);
  const parts = partsOf(view, range).map((part) => ({
    ...part,
    tally: new Tally(view),
    summed: [] as number[],
  }));
  await view.scan(
    { ...range, top: Math.max(range.top, 0) },
    (cells, position) => {
      const row = view.rowAt(position);
      const part = parts.find(({ rows }) => rows.has(row));
      const tally = part?.tally ?? ordinary;
      const before = tally.numbers;
      for (const [offset, cell] of cells.entries()) tally.add(cell, range.left + offset);
      if (tally.numbers > before) part?.summed.push(row);
    },
    signal,
  );

  const summaryOf = (chosen: typeof parts): Summary =>
    Tally.summaryOf([ordinary, ...chosen.map(({ tally }) => tally)]);
  const [all, summary] = [summaryOf(parts), summaryOf(parts.filter(({ counted }) => counted))];
  // Rows are left out only where others remain, and only where the line under the grid can say so.
  if (!all.sum || !summary.sum) return all;
  for (const part of parts) {
    const { kind, counted, summed } = part;
    const [first] = summed;
    const otherSum = summaryOf(parts.filter((each) => each.counted !== (each === part))).sum;
    if (first === undefined || !otherSum) continue;
    const label = excerpt(view.totals.get(first)?.label ?? labelOf(view.table, first), MAX_LABEL_LENGTH);
    summary[kind] = { label, rows: summed.length, counted, otherSum };
  }
  return summary;
}

import { readDate, type DateOrder } from '$lib/workspace/formats/data/cells/dates';
import { readNumber, type DecimalMark } from '$lib/workspace/formats/data/cells/numbers';
import { cellAt, type Table, type TableCell } from '../sources/table';
import { hundredth } from '../values/decimal';
import type { Notation } from './settings';

/** A cell that can be read in two ways, in a column whose other cells do not settle which is meant. */
export interface Ambiguity {
  column: number;
  about: keyof Notation;
  example: string;
}

/** A text of this form may be a date, or else a version, a section or a season, such as 1.2.10 or 2011-12. */
const DATE_OR_CODE = /^(\d+\.\d+\.\d\d?|\d{4}[-/]\d\d)$/;

type Readings<Way extends string, Value> = Partial<Record<Way, Value>>;

/**
 * Reads the numbers and dates of one column. A cell such as 1,234 or 01/02/2024 is read as the user has said, or else
 * in the way that the column's other cells allow. If nothing settles it, `ambiguity` is set, and the caller must say so.
 */
export class ColumnReader {
  ambiguity: Ambiguity | undefined;
  #decimalMark: DecimalMark | 'unknown' | undefined;
  #dateOrder: DateOrder | 'unknown' | undefined;
  #hasCodes: boolean | undefined;

  constructor(
    private readonly table: Table,
    readonly firstRow: number,
    readonly column: number,
    { decimalMark, dateOrder }: Notation = {},
  ) {
    this.#decimalMark = decimalMark;
    this.#dateOrder = dateOrder;
  }

  /** The number that a text holds, as a JavaScript literal. */
  number(text: string): { literal: string; unit: string; sure: boolean } | undefined {
    const written = readNumber(text);
    if (!written) return undefined;
    const { point, comma, unit } = written;
    if (!point || !comma || point === comma) return { literal: point ?? comma ?? '', unit, sure: true };
    const mark = (this.#decimalMark ??= this.#onlyWay<DecimalMark>(readNumber, ['point', 'comma']));
    if (mark === 'unknown') this.ambiguity ??= { column: this.column, about: 'decimalMark', example: text };
    return { literal: mark === 'comma' ? comma : point, unit, sure: mark !== 'unknown' };
  }

  /** What a cell is compared by, or undefined if it is neither a number nor a date. */
  value({ text, number, days }: TableCell): { kind: 'number' | 'date'; amount: number } | undefined {
    if (number !== undefined) return { kind: 'number', amount: number };
    if (days !== undefined) return { kind: 'date', amount: days };
    const read = this.number(text);
    if (read)
      return { kind: 'number', amount: read.unit === '%' ? hundredth(read.literal) : Number(read.literal) };
    const date = this.#days(text);
    return date === undefined ? undefined : { kind: 'date', amount: date };
  }

  #days(text: string): number | undefined {
    if (DATE_OR_CODE.test(text) && (this.#hasCodes ??= this.#findCodes())) return undefined;
    const { dayFirst, monthFirst } = readDate(text) ?? {};
    if (dayFirst === undefined || monthFirst === undefined || dayFirst === monthFirst)
      return dayFirst ?? monthFirst;
    const order = (this.#dateOrder ??= this.#onlyWay<DateOrder>(readDate, ['dayFirst', 'monthFirst']));
    if (order === 'unknown') this.ambiguity ??= { column: this.column, about: 'dateOrder', example: text };
    return order === 'monthFirst' ? monthFirst : dayFirst;
  }

  /** One such cell that cannot be a date, as 1.2.9 or 2012-13, shows that the others are none either. */
  #findCodes(): boolean {
    for (let row = this.firstRow; row < this.table.rowCount; row++) {
      const { text } = cellAt(this.table, row, this.column);
      if (DATE_OR_CODE.test(text) && !readDate(text)) return true;
    }
    return false;
  }

  /** The way of reading that some cell of the column needs, if no cell needs the other. Filtered rows count too. */
  #onlyWay<Way extends string>(
    read: (text: string) => Readings<Way, unknown> | undefined,
    ways: [Way, Way],
  ): Way | 'unknown' {
    const needed = new Set<Way>();
    for (let row = this.firstRow; row < this.table.rowCount && needed.size < 2; row++) {
      const { text, number, days } = cellAt(this.table, row, this.column);
      const readings = (number ?? days) === undefined ? read(text) : undefined;
      const [only, other] = ways.filter((way) => readings?.[way] !== undefined);
      if (only && !other) needed.add(only);
    }
    const [way] = needed;
    return way && needed.size === 1 ? way : 'unknown';
  }
}

import { findSeparator, isSpaced } from '$lib/workspace/formats/data/table';
import { MAX_COLUMNS } from '$lib/workspace/formats/xlsx/references';
import type { Table, TableCell } from './table';

const MAX_CSV_ROWS = 10_000_000;
const SAMPLE_CHARACTERS = 100_000;
const SAMPLE_ROWS = 50;
const [LF, CR, SPACE, QUOTE] = [10, 13, 32, 34];

/** Where a cell is written in the text, with its quotes. */
export interface CellSpan {
  from: number;
  to: number;
  quoted: boolean;
}

/**
 * CSV text with an index of where each row starts. Cells are cut from the text when they are asked for, so a table
 * costs little more memory than its text. It is scanned here because CSV libraries do not tell where a cell is written.
 */
export class CsvTable implements Table {
  readonly separator: string;
  readonly notes: string[] = [];
  rowCount = 0;
  columnCount = 0;
  readonly #separatorCode: number;
  #starts = new Uint32Array(1024);
  /** The number of each row's cells, up to the last that holds something. */
  #widths = new Uint16Array(1024);
  /** Whether a space follows each separator, and so is no part of the cell. */
  readonly #spaced: boolean;

  /** `path` is the file's name, which tells if it is meant to be tab-separated. */
  constructor(
    readonly text: string,
    readonly path = '',
  ) {
    const [preamble = '', declared] = /^\uFEFF?(?:"?sep=(.)"?(?:\r\n?|\n))?/i.exec(text) ?? [];
    const sample = text.slice(preamble.length, SAMPLE_CHARACTERS).replace(/\r\n?/g, '\n');
    const isTsv = /\.tsv$/i.test(path) && sample.includes('\t');
    this.separator = declared ?? (isTsv ? '\t' : findSeparator(sample));
    this.#separatorCode = this.separator.charCodeAt(0);
    this.#index(preamble.length);
    this.#spaced = this.#isSpaced();
  }

  cells(row: number, first = 0, last = Infinity): TableCell[] {
    return this.spans(row, first, last).map(({ from, to, quoted }) => ({
      text: quoted ? this.text.slice(from + 1, to - 1).replaceAll('""', '"') : this.text.slice(from, to),
    }));
  }

  spans(row: number, first = 0, last = Infinity): CellSpan[] {
    const spans: CellSpan[] = [];
    if (row < 0 || row >= this.rowCount) return spans;
    for (let column = 0, at = this.#starts[row] ?? 0; column <= last; column++) {
      const close = this.#closingQuote(at);
      const end = this.#cellEnd(close < 0 ? at : close);
      if (column >= first) {
        const padding = this.#spaced && column > 0 && this.text.charCodeAt(at) === SPACE ? 1 : 0;
        if (close < 0) spans.push({ from: at + padding, to: end, quoted: false });
        else spans.push({ from: this.#skipSpaces(at), to: close + 1, quoted: true });
      }
      if (this.text.charCodeAt(end) !== this.#separatorCode) break;
      at = end + 1;
    }
    return spans;
  }

  widerRows(row: number): { first: number; count: number } | undefined {
    const width = this.spans(row).length;
    if (width === 0 || width === this.columnCount) return undefined;
    let [first, count] = [0, 0];
    for (let below = this.rowCount - 1; below > row; below--)
      if ((this.#widths[below] ?? 0) > width) [first, count] = [below, count + 1];
    return count > 0 ? { first, count } : undefined;
  }

  /** A row as it is written, without its line end. */
  line(row: number): string {
    return this.text.slice(this.#starts[row], this.#starts[row + 1]).replace(/\r?\n?$/, '');
  }

  #index(start: number): void {
    const { text } = this;
    for (let at = start, row = 0; at < text.length; row++) {
      const from = at;
      this.#setStart(row, from);
      for (let columns = 1; ; columns++, at++) {
        const close = this.#closingQuote(at);
        if (close < 0 && text.charCodeAt(at) === QUOTE)
          this.notes[0] ??= `Row ${row + 1} has a quote that is not closed, so its cell is shown as it is written.`;
        const start = this.#skipSpaces(at);
        at = this.#cellEnd(close < 0 ? at : close);
        if (close < 0 ? at > start : close > start + 1) this.#widths[row] = columns;
        if (columns > this.columnCount) this.columnCount = columns;
        if (text.charCodeAt(at) !== this.#separatorCode) break;
      }
      // Blank lines at the end of the file are no rows.
      if (at > from) this.rowCount = row + 1;
      at += text.startsWith('\r\n', at) ? 2 : 1;
      this.#setStart(row + 1, at);
    }
    if (this.columnCount > MAX_COLUMNS)
      throw new Error(`It has more than the limit of ${MAX_COLUMNS.toLocaleString('en')} columns.`);
  }

  #setStart(row: number, at: number): void {
    if (row > MAX_CSV_ROWS)
      throw new Error(`It has more than the limit of ${MAX_CSV_ROWS.toLocaleString('en')} rows.`);
    if (row === this.#starts.length) {
      const [starts, widths] = [new Uint32Array(row * 2), new Uint16Array(row * 2)];
      starts.set(this.#starts);
      widths.set(this.#widths);
      [this.#starts, this.#widths] = [starts, widths];
    }
    this.#starts[row] = at;
  }

  /**
   * The closing quote of the cell that starts here, or -1 if it is not quoted. A quote that is not closed at the end
   * of a cell is an ordinary character, so that one stray quote does not swallow the rows below it.
   */
  #closingQuote(start: number): number {
    const { text } = this;
    let at = this.#skipSpaces(start);
    if (text.charCodeAt(at) !== QUOTE) return -1;
    do at = text.indexOf('"', at + 1);
    while (at >= 0 && text.charCodeAt(at + 1) === QUOTE && ++at);
    if (at < 0) return -1;
    const after = this.#skipSpaces(at + 1);
    return this.#cellEnd(after) === after ? at : -1;
  }

  #skipSpaces(start: number): number {
    let at = start;
    while (this.#separatorCode !== SPACE && this.text.charCodeAt(at) === SPACE) at++;
    return at;
  }

  /** The next separator or line end. */
  #cellEnd(start: number): number {
    const { text } = this;
    const separator = this.#separatorCode;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === separator || code === LF || code === CR) break;
    }
    return at;
  }

  #isSpaced(): boolean {
    const rows = Array.from({ length: Math.min(this.rowCount, SAMPLE_ROWS) }, (_, row) => ({
      cells: this.spans(row).flatMap(({ from, to, quoted }, column) =>
        quoted && column > 0 ? [] : this.text.slice(from, to),
      ),
    })).filter(({ cells }) => cells.slice(1).some(Boolean));
    return rows.length > 0 && rows.every(isSpaced);
  }
}

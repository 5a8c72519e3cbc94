import { usesCrlf } from '$lib/base/text';
import { CsvTable } from './csv-table';
import { cellAt } from './table';

/** Replaces the characters between two offsets. */
export interface Replacement {
  from: number;
  to: number;
  insert: string;
}

export interface CellAddress {
  row: number;
  column: number;
  /** The row that names the columns, or -1. */
  headerRow: number;
}

/** Text fields give every line break as LF. */
const withLf = (text: string): string => text.replace(/\r\n?/g, '\n');

/** An edit of one cell, from the moment at which the user starts typing. The file may change before they finish. */
export class CellEdit {
  /** What the cell held at the start. */
  readonly original: string;

  constructor(
    readonly base: CsvTable,
    readonly address: CellAddress,
  ) {
    this.original = withLf(cellAt(base, address.row, address.column).text);
  }

  /**
   * The change to the file's present text that gives the cell this value, or undefined if the value is unchanged.
   * It throws if the cell cannot be found for certain.
   */
  replacementIn(text: string, value: string): Replacement | undefined {
    if (value === this.original) return undefined;
    const { base, address } = this;
    if (text === base.text) return writeCell(base, address.row, address.column, value);
    const table = new CsvTable(text, base.path);
    const row = findRow(base, address.row, table);
    if (row === undefined || !hasSameColumns(base, address.headerRow, table))
      throw new Error(
        'This row or the header was changed while you were typing, so your text was not saved.',
      );
    return writeCell(table, row, address.column, value);
  }
}

function rowsWritten(table: CsvTable, line: string): number[] {
  const rows: number[] = [];
  for (let row = 0; row < table.rowCount; row++) if (table.line(row) === line) rows.push(row);
  return rows;
}

/** A row is known by its text. Rows that are alike are told apart by their order, unless one has come or gone. */
function findRow(base: CsvTable, row: number, table: CsvTable): number | undefined {
  const line = base.line(row);
  const [before, after] = [rowsWritten(base, line), rowsWritten(table, line)];
  return before.length === after.length ? after[before.indexOf(row)] : undefined;
}

function hasSameColumns(base: CsvTable, headerRow: number, table: CsvTable): boolean {
  return (
    base.separator === table.separator && (headerRow < 0 || findRow(base, headerRow, table) !== undefined)
  );
}

/** The cell keeps its quotes, and gets some only if the file would otherwise read differently. */
function writeCell(table: CsvTable, row: number, column: number, value: string): Replacement {
  const spans = table.spans(row);
  const span = spans[column];
  const last = spans.at(-1) ?? { to: 0 };
  const rowEnd = last.to + (/^ */.exec(table.text.slice(last.to))?.[0].length ?? 0);
  const { from, to } = span ?? { from: rowEnd, to: rowEnd };
  const missingCells = table.separator.repeat(span ? 0 : column + 1 - spans.length);

  const old = cellAt(table, row, column).text;
  const text = usesCrlf(old.includes('\n') ? old : table.text) ? value.replaceAll('\n', '\r\n') : value;
  const quoted = `"${text.replaceAll('"', '""')}"`;
  const needsQuotes = span?.quoted || text.includes(table.separator) || /["\r\n]/.test(text);

  for (const written of needsQuotes ? [quoted] : [text, quoted]) {
    const replacement = { from, to, insert: missingCells + written };
    const result = new CsvTable(applyReplacement(table.text, replacement), table.path);
    const keepsShape =
      result.separator === table.separator &&
      result.rowCount === table.rowCount &&
      result.spans(row).length === Math.max(spans.length, column + 1);
    if (keepsShape && cellAt(result, row, column).text === text) return replacement;
  }
  throw new Error('This text would change how other cells are read. Make the change in Source.');
}

export function applyReplacement(text: string, { from, to, insert }: Replacement): string {
  return text.slice(0, from) + insert + text.slice(to);
}

/** The replacement that undoes one which was made in `text`. */
export function inverseOf({ from, to, insert }: Replacement, text: string): Replacement {
  return { from, to: from + insert.length, insert: text.slice(from, to) };
}

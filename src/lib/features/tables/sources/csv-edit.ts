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
const withOnlyLf = (text: string): string => text.replace(/\r\n?/g, '\n');

/** An edit of one cell, from the moment at which the user starts typing. The file may change before they finish. */
export class CellEdit {
  /** What the cell held at the start. */
  readonly original: string;

  constructor(
    readonly base: CsvTable,
    readonly address: CellAddress,
  ) {
    this.original = withOnlyLf(cellAt(base, address.row, address.column).text);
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

function writeCell(table: CsvTable, row: number, column: number, value: string): Replacement | undefined {
  return writeCells(table, [row], column, [[value]])[0];
}

/** The replacements for the cells of one row that change, from left to right. */
function writeRow(
  table: CsvTable,
  row: number,
  left: number,
  texts: string[],
  quoteAll: boolean,
): Replacement[] {
  const spans = table.spans(row);
  const old = table.cells(row);
  const last = spans.at(-1) ?? { to: 0 };
  const rowEnd = last.to + (/^ */.exec(table.text.slice(last.to))?.[0].length ?? 0);
  const replacements: Replacement[] = [];
  let [added, width] = ['', spans.length];
  for (const [offset, text] of texts.entries()) {
    const column = left + offset;
    if (text === (old[column]?.text ?? '')) continue;
    const span = spans[column];
    const needsQuotes = quoteAll || span?.quoted || text.includes(table.separator) || /["\r\n]/.test(text);
    const insert = needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
    if (span) replacements.push({ from: span.from, to: span.to, insert });
    else [added, width] = [added + table.separator.repeat(column + 1 - width) + insert, column + 1];
  }
  return added ? [...replacements, { from: rowEnd, to: rowEnd, insert: added }] : replacements;
}

/**
 * The replacements, in the order of the text, that give these rows of the file their values from column `left` on. A
 * cell keeps its quotes, and gets some only if the file would otherwise read differently.
 */
export function writeCells(table: CsvTable, rows: number[], left: number, values: string[][]): Replacement[] {
  const fileUsesCrlf = usesCrlf(table.text);
  const changes = rows
    .map((row, at) => ({
      row,
      texts: (values[at] ?? []).map((value, offset) => {
        const old = cellAt(table, row, left + offset).text;
        if (value === withOnlyLf(old)) return old;
        return (old.includes('\n') ? usesCrlf(old) : fileUsesCrlf) ? value.replaceAll('\n', '\r\n') : value;
      }),
    }))
    .sort((a, b) => a.row - b.row);

  for (const quoteAll of [false, true]) {
    const replacements = changes.flatMap(({ row, texts }) => writeRow(table, row, left, texts, quoteAll));
    const result = new CsvTable(applyReplacements(table.text, replacements), table.path);
    const isRight = ({ row, texts }: (typeof changes)[number]): boolean => {
      const [cells, filled] = [result.cells(row), texts.findLastIndex(Boolean)];
      const width = Math.max(table.spans(row).length, filled < 0 ? 0 : left + filled + 1);
      return (
        cells.length === width && texts.every((text, offset) => (cells[left + offset]?.text ?? '') === text)
      );
    };
    if (result.separator === table.separator && result.rowCount === table.rowCount && changes.every(isRight))
      return replacements;
  }
  throw new Error('This text would change how other cells are read. Make the change in Source.');
}

/** Makes replacements that are in the order of the text, and whose offsets all count in that text. */
export function applyReplacements(text: string, replacements: Replacement[]): string {
  const parts = replacements.map(
    ({ from, insert }, at) => text.slice(replacements[at - 1]?.to ?? 0, from) + insert,
  );
  return parts.join('') + text.slice(replacements.at(-1)?.to ?? 0);
}

/** The replacement that undoes one which was made in `text`. */
export function inverseOf({ from, to, insert }: Replacement, text: string): Replacement {
  return { from, to: from + insert.length, insert: text.slice(from, to) };
}

import type { Bytes } from '$lib/base/bytes';
import { PRECISION } from '../xlsx/cells';
import { SERIAL_OF_MARCH_1900, serialOf } from '../xlsx/dates';
import { MAX_CELLS } from '../xlsx/limits';
import { MAX_COLUMNS, MAX_ROWS } from '../xlsx/references';
import { MAX_CELL_LENGTH, writeXlsx, type CellValue, type NewSheet } from '../xlsx/write';
import { readData, selected, type DataSource } from './codecs';
import { readCells } from './csv';
import { tabulate } from './records';
import { DataError, type DataNode, type Note, type ScalarNode } from './tree';

interface SheetData {
  name: string;
  rows: (ScalarNode | undefined)[][];
  header: number;
}

/** The most decimals that a number format can show. */
const MAX_DECIMALS = 30;
/** Excel's General rounds a number that is longer. */
const GENERAL_LENGTH = 11;

/** A table becomes one sheet called `name`. A map of lists becomes a sheet for each list. */
export async function toXlsx(source: DataSource, name: string, note: Note): Promise<Bytes> {
  const sheets =
    source.format === 'csv'
      ? [csvSheet(source, name, note)]
      : sheetsOf(await readData(source, note), name, note);
  return writeXlsx(sheets.map((sheet) => toSheet(sheet, note)));
}

function csvSheet(source: DataSource, name: string, note: Note): SheetData {
  const { text, lines } = selected(source);
  return { name, ...readCells(text, note, lines) };
}

function sheetsOf(root: DataNode, name: string, note: Note): SheetData[] {
  const entries = root.kind === 'map' ? [...root.entries] : [];
  const areLists = entries.length > 0 && entries.every(([, node]) => node.kind === 'list');
  return (areLists ? entries : [[name, root] as const]).map(([name, node]) => {
    if (node.kind === 'list' && node.items.length === 0) return { name, rows: [], header: 0 };
    const { names, rows } = tabulate(node, 'Excel', note);
    const header = names.map((text): ScalarNode => ({ kind: 'string', text, line: node.line }));
    return { name, rows: [header, ...rows], header: 0 };
  });
}

function toSheet({ name, rows, header }: SheetData, note: Note): NewSheet {
  checkSize(rows);
  // One number that Excel would change makes its whole column text, so that ids are not a mix of both.
  const textColumns = new Set<number>();
  for (const row of rows) {
    for (const [column, node] of row.entries()) {
      if (node?.kind !== 'number' || textColumns.has(column) || fitsExcel(node.text)) continue;
      textColumns.add(column);
      const title = rows[header]?.[column]?.text ?? `column ${column + 1}`;
      note(`"${title}" became text, because Excel would change the number ${node.text}.`);
    }
  }
  const values = rows.map((row) => row.map((node, column) => toValue(node, textColumns.has(column), note)));
  return { name, rows: values, header };
}

function checkSize(rows: SheetData['rows']): void {
  const limits = [
    [rows.length, MAX_ROWS, 'rows'],
    [rows.reduce((widest, row) => Math.max(widest, row.length), 0), MAX_COLUMNS, 'columns'],
    [rows.reduce((sum, row) => sum + row.filter((node) => node?.text).length, 0), MAX_CELLS, 'cells'],
  ] as const;
  for (const [count, limit, unit] of limits) {
    if (count > limit)
      throw new Error(
        `The table has ${count.toLocaleString('en')} ${unit}, and the limit for a sheet is ${limit.toLocaleString('en')}.`,
      );
  }
}

/** Excel stores a binary floating-point number, and shows zeros in place of the digits after the fifteenth. */
function fitsExcel(literal: string): boolean {
  const number = Math.abs(Number(literal));
  const [mantissa = ''] = literal.split(/e/i);
  const digits = mantissa.replace(/\D/g, '').replace(/^0+/, '');
  if (digits === '') return !literal.startsWith('-');
  if (number < 1e-307 || number > 1e307) return false;
  return digits.length <= PRECISION || (!Number.isInteger(number) && String(Number(literal)) === literal);
}

function toValue(node: ScalarNode | undefined, numbersAsText: boolean, note: Note): CellValue {
  if (!node || node.kind === 'null') return undefined;
  const { kind, text, line } = node;
  if (kind === 'boolean') return text === 'true';
  if (kind === 'number' && !numbersAsText) return { number: Number(text), format: formatFor(text) };
  if (kind === 'date') return toDate(text, note);
  if (kind === 'nonfinite') note(`Excel has no number ${text}, so it became text.`);
  if (text.length > MAX_CELL_LENGTH)
    throw new DataError(
      line,
      `A value has more than the ${MAX_CELL_LENGTH.toLocaleString('en')} characters that an Excel cell can hold.`,
    );
  return text;
}

/** The format that shows a number as it was written, where General would not: 1.50, or an id of 12 digits. */
function formatFor(literal: string): string | undefined {
  const decimals = literal.split('.')[1] ?? '';
  if (/e/i.test(literal) || decimals.length > MAX_DECIMALS) return undefined;
  if (literal.length <= GENERAL_LENGTH && !decimals.endsWith('0')) return undefined;
  return decimals ? `0.${'0'.repeat(decimals.length)}` : '0';
}

function toDate(iso: string, note: Note): CellValue {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d:\d\d))?$/.exec(iso) ?? [];
  const number = (day && serialOf(iso)) || 0;
  if (number >= SERIAL_OF_MARCH_1900) return { number, format: time ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd' };
  note(`Dates and times that Excel cannot hold exactly became text.`);
  return iso;
}

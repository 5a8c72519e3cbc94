import type { Bytes } from '$lib/base/bytes';
import { excerpt } from '$lib/base/text';
import { isoOf } from '../xlsx/dates';
import { mergedColumns } from '../xlsx/merges';
import type { Cell, Sheet } from '../xlsx/sheet-types';
import { openWorkbook, type SheetEntry } from '../xlsx/workbook';
import { readNumber } from './cells/numbers';
import { CODECS, type DataFormat } from './codecs';
import { writeCells } from './csv';
import { NUMBER } from './csv-numbers';
import { checkTableSize, namedColumns, noteOuterRows } from './records';
import { tableOf, usedWidth, type Row } from './table';
import { DataError, emptyMap, type DataNode, type Note, type ScalarNode } from './tree';

/** A row of a sheet, with the text of each value in `cells`. */
type SheetRow = Row & { values: (ScalarNode | undefined)[] };

/**
 * Converts the sheet with the index `sheet`, or else all sheets, each under its name. CSV gets one sheet cell for
 * cell, and the other formats get a record for each row under the header.
 */
export async function fromXlsx(
  bytes: Bytes,
  to: DataFormat,
  sheet: number | undefined,
  note: Note,
): Promise<string> {
  const entries = (await openWorkbook(bytes)).sheets.filter((_, index) => (sheet ?? index) === index);
  const [first, second] = entries;
  if (!first || (second && to === 'csv')) throw new Error('Choose one of its sheets.');

  async function rowsOf(entry: SheetEntry): Promise<SheetRow[]> {
    const rows = readRows(await entry.read(), note);
    if (rows.length === 0 && !second) throw new Error(`The sheet "${entry.name}" is empty.`);
    return rows;
  }

  if (to === 'csv') return writeCells((await rowsOf(first)).map(csvCells), note);
  const lists = emptyMap(1);
  for (const entry of entries) {
    try {
      lists.entries.set(entry.name, toRecords(await rowsOf(entry), to !== 'toml', note));
    } catch (cause) {
      if (!(cause instanceof DataError)) throw cause;
      throw new Error(`Row ${cause.line} of "${entry.name}": ${cause.reason}`, { cause });
    }
  }
  // TOML cannot have a list at the top.
  const only = second || to === 'toml' ? undefined : lists.entries.get(first.name);
  return (await CODECS[to]()).write(only ?? lists, note);
}

/** The rows that hold something, without the columns that hold nothing. */
function readRows({ rows, columns, merges }: Sheet, note: Note): SheetRow[] {
  const filled = rows.filter(({ cells }) => cells.length > 0);
  const used = [...new Set(filled.flatMap(({ cells }) => cells.map(({ column }) => column)))];
  const places = new Map(used.sort((a, b) => a - b).map((column, place) => [column, place]));
  checkTableSize(filled.length, used.length);
  const hidesColumn = columns.some(
    ({ hidden, first, last }) => hidden && used.some((column) => column >= first && column <= last),
  );
  if (hidesColumn || filled.some(({ hidden }) => hidden)) note('Hidden rows and columns are included.');
  if (merges.length > 0) note('The value of a merged range is in its first cell only.');
  const mergedByRow = mergedColumns(merges);
  return filled.map(({ index, cells }) => {
    const values = Array<ScalarNode | undefined>(used.length).fill(undefined);
    for (const cell of cells)
      values[places.get(cell.column) ?? 0] = { ...readValue(cell, note), line: index + 1 };
    const wide = mergedByRow.get(index);
    const merged =
      wide &&
      new Map(
        [...wide].map(([first, last]) => [
          places.get(first) ?? -1,
          used.findLastIndex((column) => column <= last),
        ]),
      );
    return { line: index + 1, merged, values, cells: values.map((value) => value?.text ?? '') };
  });
}

function readValue(cell: Cell, note: Note): Pick<ScalarNode, 'kind' | 'text'> {
  const { kind, text, number = 0, digits, format, formula, runs } = cell;
  if (kind === 'uncalculated') {
    note('The workbook stores no result for some formulas, so they are marked "(not calculated)".');
    return { kind: 'string', text: `(not calculated) =${formula}` };
  }
  if (formula) note('Formulas became their results.');
  if (runs?.some(({ struck }) => struck)) note('Text that is struck out became ordinary text.');
  if (kind === 'boolean') return { kind, text: text.toLowerCase() };
  if (kind === 'date') {
    const iso = isoOf(number, format ?? '');
    return { kind: /^(\d{4}-\d\d-\d\d|([01]\d|2[0-3]):)/.test(iso) ? 'date' : 'string', text: iso };
  }
  if (kind !== 'number') return { kind: 'string', text };
  // A format such as 00000 gives a postcode its leading zeros.
  if (/^\(?0\d[\d ()/-]*$/.test(text) && Number(text.replace(/\D/g, '')) === number)
    return { kind: 'string', text };
  if (NUMBER.test(text) && Number(text) === number) return { kind, text: digits ?? text };
  if (format) note('Numbers have their full value, without formats such as currency or percent.');
  return { kind, text: digits ?? String(number) };
}

/** Spreadsheets know a date and time that a space separates. */
function csvCells({ values }: SheetRow): string[] {
  return values.map((value) => (value?.kind === 'date' ? value.text.replace('T', ' ') : (value?.text ?? '')));
}

/** An empty cell is null, or is left out for a format that has no null. */
function toRecords(all: SheetRow[], hasNull: boolean, note: Note): DataNode {
  const filled = all.filter(({ cells }) => usedWidth(cells) > 0);
  if (filled.length === 0) return { kind: 'list', items: [], line: 1 };
  const table = tableOf(filled);
  const { header, rows } = table;
  noteOuterRows(table, note);
  const columns = namedColumns(table, note);
  for (const { name, index } of columns) {
    const values = rows.map((row) => row.values[index]);
    const texts = values.filter((value) => value?.kind === 'string');
    const hasNumbers = values.some((value) => value?.kind === 'number');
    const odd = texts.find((value) => hasNumbers || readNumber(value?.text ?? ''));
    if (odd) note(`In "${name}", "${excerpt(odd.text, 30)}" in row ${odd.line} is text, and stayed so.`);
  }
  const items = rows.map(({ values, line }) => {
    const record = emptyMap(line);
    for (const { name, index } of columns) {
      const value = values[index];
      if (value || hasNull) record.entries.set(name, value ?? { kind: 'null', text: 'null', line });
    }
    return record;
  });
  return { kind: 'list', items, line: header.line };
}

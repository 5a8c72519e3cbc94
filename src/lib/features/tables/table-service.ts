import type { Bytes } from '$lib/base/bytes';
import type { FileSelection } from '$lib/domain/file-places';
import { whyNotText } from '$lib/workspace/formats/true-format';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import type { SheetEntry } from '$lib/workspace/formats/xlsx/workbook';
import { CsvTable } from './sources/csv-table';
import { sheetTable } from './sources/sheet-table';
import { cellAt, type Table, type TableCell } from './sources/table';
import type { Ambiguity } from './view/column-reader';
import { copyRange } from './view/copy';
import { Matches, type Match } from './view/find';
import type { Position } from './view/position';
import { isNumeric, type Layout } from './view/layout';
import { describeRange } from './view/reference';
import { DEFAULT_SETTINGS, type ViewSettings } from './view/settings';
import { summarise, type Summary } from './view/summary';
import { TableView } from './view/table-view';

const MAX_DRAWN_CHARACTERS = 400;
const MAX_SHOWN_CHARACTERS = 50_000;

/** All that the grid needs to know about a table, but for its cells. */
export interface Outline extends Layout {
  settings: ViewSettings;
  /** The rows of data that pass the filters, and all of them. */
  rowCount: number;
  totalRows: number;
  notes: string[];
  ambiguity?: Ambiguity;
}

/** The cells of a range of positions, cut to what can be drawn. */
export interface Block {
  top: number;
  left: number;
  rows: BlockRow[];
}

export interface BlockRow {
  /** Counted from 0, as it is in the file. */
  row: number;
  cells: (TableCell & { numeric: boolean })[];
}

export type SheetTab = Pick<SheetEntry, 'name' | 'hidden'>;

/** Holds one open table in a worker, and answers the grid's questions about it. Call `arrange` after opening one. */
export class TableService {
  #table: Table = new CsvTable('');
  #view = new TableView(this.#table, DEFAULT_SETTINGS);
  #chunks: Bytes[] = [];
  #sheets: SheetEntry[] = [];
  #sheet: SheetEntry | undefined;
  #matches: Matches | undefined;
  #summing = new AbortController();
  #finding = new AbortController();

  openText(text: string, path: string): void {
    this.#table = new CsvTable(text, path);
  }

  /** Takes the next chunks of a CSV file's bytes. */
  append(chunks: Bytes[]): void {
    this.#chunks.push(...chunks);
  }

  /** Opens the bytes that have come so far. If more will follow, the last row is left out, since it may be cut. */
  async openAppended(
    path: string,
    { isUtf8, isWhole }: { isUtf8: boolean; isWhole: boolean },
  ): Promise<void> {
    const bytes = concat(isWhole ? this.#chunks.splice(0) : this.#chunks);
    const text = isUtf8
      ? new TextDecoder().decode(bytes)
      : await (await import('$lib/base/encoding')).decodeText(bytes);
    if (text.includes('\0')) throw new Error(await whyNotText(bytes));
    this.openText(
      isWhole ? text : text.slice(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'), 0)),
      path,
    );
  }

  async openWorkbook(bytes: Bytes, locale?: string): Promise<SheetTab[]> {
    const { openWorkbook } = await import('$lib/workspace/formats/xlsx/workbook');
    this.#sheets = (await openWorkbook(bytes, locale)).sheets;
    return this.#sheets.map(({ name, hidden }) => ({ name, hidden }));
  }

  async openSheet(name: string): Promise<void> {
    const entry = this.#sheets.find((sheet) => sheet.name === name);
    if (!entry) throw new Error(`It has no sheet named "${name}".`);
    this.#sheet = entry;
    const sheet = await entry.read();
    // The user may have chosen a smaller sheet meanwhile.
    if (this.#sheet === entry) this.#table = sheetTable(sheet);
  }

  /** Filters and sorts the open table. With `keepOrder`, which is for after an edit, every row stays where it is. */
  arrange(settings: ViewSettings, keepOrder = false): Outline {
    const view = new TableView(this.#table, settings, keepOrder ? this.#view : undefined);
    this.#view = view;
    return {
      ...view.layout,
      settings: view.settings,
      rowCount: view.rows.length,
      totalRows: view.table.rowCount - view.layout.firstRow,
      notes: [...view.table.notes, ...widerRowsNote(view)],
      ambiguity: view.ambiguity,
    };
  }

  block({ top, left, bottom, right }: CellRange): Block {
    const { rows, table } = this.#view;
    return {
      top,
      left,
      rows: Array.from(rows.subarray(top, bottom + 1), (row) => ({
        row,
        cells: table.cells(row, left, right).map((cell) => ({
          text: cell.text.slice(0, MAX_DRAWN_CHARACTERS),
          numeric: isNumeric(cell),
          number: cell.number,
          runs: cell.runs,
        })),
      })),
    };
  }

  /** The text at a position, with the file's row, which is -1 for the header of a table that has none. */
  cell({ row: position, column }: Position): { row: number; text: string } {
    const row = this.#view.rowAt(position);
    const { text } = cellAt(this.#view.table, row, column);
    return {
      row,
      text: text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}…` : text,
    };
  }

  /** The file's rows at so many positions from `top` on. Those past the last row are left out. */
  rowsFrom(top: number, count: number): number[] {
    const length = Math.min(count, this.#view.rows.length - top);
    return Array.from({ length }, (_, at) => this.#view.rowAt(top + at));
  }

  /** A call ends the one before it, which then rejects. */
  summarise(range: CellRange): Promise<Summary> {
    this.#summing.abort();
    this.#summing = new AbortController();
    return summarise(this.#view, range, this.#summing.signal);
  }

  /** Counts the cells that contain a text. A call ends the one before it, which then rejects. */
  async find(query: string): Promise<number> {
    this.#finding.abort();
    this.#finding = new AbortController();
    this.#matches = await Matches.find(this.#view, query, this.#finding.signal);
    return this.#matches.count;
  }

  match(index: number): Match | undefined {
    return this.#matches?.at(index);
  }

  copy(range: CellRange): Promise<string> {
    return copyRange(this.#view, range);
  }

  describe(range: CellRange): FileSelection {
    return describeRange(this.#view, range, this.#sheet?.name);
  }
}

function widerRowsNote({ table, layout }: TableView): string[] {
  const { first = 0, count } = table.widerRows?.(layout.headerRow) ?? {};
  if (!count) return [];
  const rows =
    count === 1
      ? `Row ${first + 1} has`
      : `${count.toLocaleString('en')} rows, from row ${first + 1} on, have`;
  return [
    `${rows} more cells than the header, so some values may be in the wrong column. A separator in a text needs quotes around it.`,
  ];
}

function concat(chunks: Bytes[]): Bytes {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

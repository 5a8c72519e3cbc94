import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import { cellAt, type Table, type TableCell } from '../sources/table';
import { ColumnReader, type Ambiguity } from './column-reader';
import { cellTest } from './filter';
import { findFooter, rowsKeptLast, type Footer } from './footer';
import { layoutOf, type Layout } from './layout';
import { HEADER } from './position';
import { entriesOf, followColumns, type ViewSettings } from './settings';
import { sortRows } from './sort';
import { findTotalRows, type TotalRow } from './total-rows';

/** How long a scan works before it lets the worker answer other calls, such as those for rows to draw. */
const SLICE_MS = 25;

/** A table as it is on show, filtered and sorted. */
export class TableView {
  readonly layout: Layout;
  readonly settings: ViewSettings;
  /** The row at each position. */
  readonly rows: Uint32Array;
  /** What had to be assumed in order to sort or filter. */
  readonly ambiguity: Ambiguity | undefined;
  readonly #readers = new Map<number, ColumnReader>();
  #totals: Map<number, TotalRow> | undefined;
  #footer: Footer | undefined;

  /** With `edited`, the view of the table before one of its cells was edited, every row stays where it was. */
  constructor(
    readonly table: Table,
    settings: ViewSettings,
    edited?: TableView,
  ) {
    this.layout = layoutOf(table, edited?.layout.headerRow ?? settings.headerRow);
    this.settings = followColumns(
      settings,
      this.layout.columns.map(({ name }) => name),
    );
    this.rows = edited?.rows ?? this.#arrange();
    this.ambiguity =
      edited?.ambiguity ?? [...this.#readers.values()].find((each) => each.ambiguity)?.ambiguity;
  }

  /** Finding them takes a pass through the table, so it waits until a sort or a sum needs them. */
  get totals(): Map<number, TotalRow> {
    return (this.#totals ??= findTotalRows(this.table, this.layout, this.settings));
  }

  get footer(): Footer {
    return (this.#footer ??= findFooter(this.table, this.layout, this.totals));
  }

  reader(column: number): ColumnReader {
    const reader =
      this.#readers.get(column) ??
      new ColumnReader(this.table, this.layout.firstRow, column, this.settings.notations[column]);
    this.#readers.set(column, reader);
    return reader;
  }

  /** The file's row at a position, or -1 if there is none. */
  rowAt(position: number): number {
    return position === HEADER ? this.layout.headerRow : (this.rows[position] ?? -1);
  }

  /** Visits the cells of a range, row by row. It gives way to other work now and then, and stops at an abort. */
  async scan(
    { top, left, bottom, right }: CellRange,
    visit: (cells: TableCell[], position: number) => void,
    signal?: AbortSignal,
  ): Promise<void> {
    let resumed = performance.now();
    for (let position = top; position <= Math.min(bottom, this.rows.length - 1); position++) {
      visit(this.table.cells(this.rowAt(position), left, right), position);
      if (position % 256 > 0 || performance.now() - resumed < SLICE_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      resumed = performance.now();
    }
  }

  #arrange(): Uint32Array {
    const { table, settings } = this;
    const { firstRow } = this.layout;
    let rows: Uint32Array = new Uint32Array(table.rowCount - firstRow).map((_, at) => firstRow + at);
    for (const [column, filter] of entriesOf(settings.filters)) {
      const passes = cellTest(filter, this.reader(column));
      rows = rows.filter((row) => passes(cellAt(table, row, column)));
    }
    const { sort } = settings;
    if (!sort) return rows;
    const footer = rowsKeptLast(table, this.totals, this.footer);
    const body = rows.filter((row) => !footer.has(row));
    rows.set(
      rows.filter((row) => footer.has(row)),
      body.length,
    );
    rows.set(sortRows(table, body, sort, this.reader(sort.column)));
    return rows;
  }
}

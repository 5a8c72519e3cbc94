import type { TableCell } from '../sources/table';
import { containing, type CellMatcher } from '../values/match';
import { HEADER, type Position } from './position';
import type { TableView } from './table-view';

/** A cell, or the index of a line above the header. */
export type Match = Position | { title: number };

/** The header is searched as it is shown, with the names of its groups. */
function headerCells({ layout }: TableView): TableCell[] {
  return layout.headerRow < 0 ? [] : layout.columns.map(({ name }) => ({ text: name }));
}

/** The titles and the cells on show that contain a text, in reading order. Only their number in each row is kept. */
export class Matches {
  private constructor(
    private readonly view: TableView,
    private readonly isMatch: CellMatcher,
    private readonly titles: number[],
    private readonly perRow: Uint16Array,
    readonly count: number,
  ) {}

  static async find(view: TableView, query: string, signal?: AbortSignal): Promise<Matches> {
    const isMatch = containing(query);
    const titles = view.layout.titles.flatMap((text, index) => (isMatch({ text }) ? index : []));
    const perRow = new Uint16Array(view.rows.length - HEADER);
    let count = titles.length;
    await view.scan(
      { top: HEADER, left: 0, bottom: Infinity, right: Infinity },
      (cells, position) => {
        const found = (position === HEADER ? headerCells(view) : cells).filter(isMatch).length;
        perRow[position - HEADER] = found;
        count += found;
      },
      signal,
    );
    return new Matches(view, isMatch, titles, perRow, count);
  }

  at(index: number): Match | undefined {
    const { view } = this;
    const title = this.titles[index];
    if (title !== undefined) return { title };
    let left = index - this.titles.length;
    for (const [offset, found] of this.perRow.entries()) {
      if (left < found) {
        const row = offset + HEADER;
        const cells = row === HEADER ? headerCells(view) : view.table.cells(view.rowAt(row));
        const columns = cells.flatMap((cell, column) => (this.isMatch(cell) ? column : []));
        return { row, column: columns[left] ?? 0 };
      }
      left -= found;
    }
    return undefined;
  }
}

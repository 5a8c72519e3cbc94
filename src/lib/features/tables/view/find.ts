import { foldText } from '../values/text';
import { HEADER, type Position } from './position';
import type { TableView } from './table-view';

/** The cells on show that contain a text, in reading order. Only their number in each row is kept. */
export class Matches {
  private constructor(
    private readonly view: TableView,
    private readonly query: string,
    private readonly perRow: Uint16Array,
    readonly count: number,
  ) {}

  static async find(view: TableView, text: string, signal?: AbortSignal): Promise<Matches> {
    const query = foldText(text);
    const perRow = new Uint16Array(view.rows.length - HEADER);
    let count = 0;
    await view.scan(
      { top: HEADER, left: 0, bottom: Infinity, right: Infinity },
      (cells, position) => {
        const found = cells.filter((cell) => foldText(cell.text).includes(query)).length;
        perRow[position - HEADER] = found;
        count += found;
      },
      signal,
    );
    return new Matches(view, query, perRow, count);
  }

  at(index: number): Position | undefined {
    let left = index;
    for (const [offset, found] of this.perRow.entries()) {
      if (left < found) {
        const row = offset + HEADER;
        const columns = this.view.table
          .cells(this.view.rowAt(row))
          .flatMap(({ text }, column) => (foldText(text).includes(this.query) ? column : []));
        return { row, column: columns[left] ?? 0 };
      }
      left -= found;
    }
    return undefined;
  }
}

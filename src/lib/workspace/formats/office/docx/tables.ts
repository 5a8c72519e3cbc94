import { joinBlocks, labelled } from '../text/blocks';
import { checkTableSize, fillMerged, writeNestedTable, writeTable, type Cell } from '../text/tables';
import { child, children, flagOf, integerOf, valueOf, type XmlElement } from '../xml';
import { Pages, type Flow } from './pages';
import { changeLabel, unwrapped } from './wrappers';

interface PlacedCell {
  /** The columns of the table's grid that it begins at and ends before. */
  start: number;
  end: number;
  content: Cell;
  /** Its Markdown on each page that it reaches. */
  pages: string[];
}

/** Writes a table with each cell in its column. `readCell` reads the blocks of a cell. */
export function readTable(table: XmlElement, readCell: (cell: XmlElement) => Flow[], nested: boolean): Flow {
  const elements = unwrapped(table).filter(({ name }) => name === 'tr');
  const rows = elements.map((row) => placeCells(row, readCell));
  // Word's grid has a column for every edge in any row. Only those at which a cell begins are needed.
  const columns = [...new Set(rows.flat().map(({ start }) => start))].sort((a, b) => a - b);
  checkTableSize(rows.length * columns.length);
  const grid = rows.map((cells) => {
    let index = 0;
    return columns.map((column) => {
      while ((cells[index]?.end ?? Infinity) <= column) index++;
      const cell = cells[index];
      if (!cell || cell.start > column) return undefined;
      const covered: Cell = typeof cell.content === 'string' ? { merged: 'left' } : cell.content;
      return cell.start === column ? cell : { content: covered, pages: [] };
    });
  });
  const texts = fillMerged(grid.map((row) => row.map((cell) => cell?.content ?? '')));
  const write = (part: string[][]): string =>
    part.some((row) => row.some(Boolean)) ? (nested ? writeNestedTable : writeTable)(part) : '';
  const markdown = write(texts);
  if (!rows.some((cells) => cells.some(({ pages }) => pages.length > 1))) return { markdown };

  const parts = splitAtPages(
    texts,
    grid.map((row) => row.map((cell) => cell?.pages ?? [])),
  );
  // As in Word, only a row that is marked as the header is repeated. Any other could be data.
  const header = flagOf(elements[0], 'trPr', 'tblHeader') ? (texts[0] ?? []) : [];
  const first = parts.findIndex((part) => part.length > 0);
  const pieces = parts.flatMap((part, index) => {
    const continued = index > first && !nested;
    const block = {
      markdown: continued ? joinBlocks(['[Table continued]', write([header, ...part])]) : write(part),
    };
    return index > 0 ? (['rendered', block] as const) : [block];
  });
  return { markdown, pieces };
}

function placeCells(row: XmlElement, readCell: (cell: XmlElement) => Flow[]): PlacedCell[] {
  const properties = child(row, 'trPr');
  const change = properties?.children.map(changeLabel).findLast(Boolean);
  let end = Math.max(integerOf(valueOf(properties, 'gridBefore')) ?? 0, 0);
  return unwrapped(row)
    .filter(({ name }) => name === 'tc')
    .map((cell) => {
      const start = end;
      end += Math.max(integerOf(valueOf(cell, 'tcPr', 'gridSpan')) ?? 1, 1);
      const flows = readCell(cell);
      const pages = new Pages();
      for (const flow of flows) pages.add(flow);
      const text = joinBlocks(flows);
      const markdown = change && !text.includes(`[${change}:`) ? labelled(change, text) : text;
      const merged = mergeOf(cell);
      return {
        start,
        end,
        content: merged && !markdown ? { merged } : markdown,
        pages: pages.all.map(joinBlocks),
      };
    });
}

function mergeOf(cell: XmlElement): 'above' | 'left' | undefined {
  const continues = (name: string): boolean =>
    children(child(cell, 'tcPr'), name).some(({ attributes }) => attributes.val !== 'restart');
  return continues('vMerge') ? 'above' : continues('hMerge') ? 'left' : undefined;
}

/**
 * The rows on each page. Where a row begins a page, Word records that before the row's first text. Where a page
 * ends inside a row, it records that in each cell that goes on.
 */
function splitAtPages(texts: string[][], cellPages: string[][][]): string[][][] {
  const parts: string[][][] = [[]];
  cellPages.forEach((cells, index) => {
    const opensWithBreak = (pages: string[] | undefined): boolean => !!pages && pages.length > 1 && !pages[0];
    const beginsPage = opensWithBreak(cells.find((pages) => pages.length > 1 || pages[0]));
    const rest = cells.map((pages) => (beginsPage && opensWithBreak(pages) ? pages.slice(1) : pages));
    const count = rest.reduce((most, pages) => Math.max(most, pages.length), 1);
    checkTableSize(count * rest.length);
    for (let page = 0; page < count; page++) {
      if (page > 0 || beginsPage) parts.push([]);
      const whole = page === 0 ? texts[index] : undefined;
      parts
        .at(-1)
        ?.push(rest.map((pages, column) => (pages.length > 1 ? pages[page] : whole?.[column]) ?? ''));
    }
  });
  return parts;
}

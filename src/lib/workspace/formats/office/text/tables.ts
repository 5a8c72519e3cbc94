import { markdownTable } from '../../markdown';
import { LimitError } from '../../zip';

/** A cell's Markdown, or the direction of the merged cell that covers it. */
export type Cell = string | { merged: 'left' | 'above' };

const MAX_CELLS = 2_000_000;
/** A short text without digits or marks, such as the name of a region. */
const LABEL = /^[^\d[\n]{1,60}$/;

/**
 * Gives each place in a table its text, since Markdown has no merged cells. A label that is merged down is
 * repeated, so that each row reads on its own. An amount is not, since it would then be counted twice.
 */
export function fillMerged(rows: Cell[][]): string[][] {
  checkTableSize(rows.length * rows.reduce((widest, row) => Math.max(widest, row.length), 0));
  const filled: string[][] = [];
  for (const row of rows) {
    const [above, texts] = [filled.at(-1) ?? [], [] as string[]];
    for (const cell of row) {
      if (typeof cell === 'string') texts.push(cell);
      else {
        const origin = (cell.merged === 'left' ? texts.at(-1) : above[texts.length]) ?? '';
        const repeats = origin === '' || (cell.merged === 'above' && LABEL.test(origin));
        texts.push(repeats ? origin : `[merged ${cell.merged}]`);
      }
    }
    filled.push(texts);
  }
  return filled;
}

export function checkTableSize(cells: number): void {
  if (cells > MAX_CELLS)
    throw new LimitError(`A table in it has more than the limit of ${MAX_CELLS.toLocaleString('en')} cells.`);
}

/** Writes a table whose first row is its header, and so needs no bold type. */
export function writeTable([header = [], ...rows]: string[][]): string {
  return markdownTable([header.map((cell) => cell.replace(/^\*\*([^*]+)\*\*$/, '$1')), ...rows]);
}

/** Markdown has no table inside a table, so the inner one is HTML. */
export function writeNestedTable(rows: string[][]): string {
  const written = rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join('')}</tr>`);
  return `<table>${written.join('')}</table>`;
}

import type { Inline, Table } from '$lib/markdown/nodes';

export const GROUP_ROWS = 20;
/** A browser lays out a whole table again for each new row, which is too slow beyond this many. */
const LONG_ROWS = 60;
const REM_PER_CHARACTER = 0.55;
const CELL_PADDING_REM = 1.5;
/** Cells longer than this many characters may wrap, and those longer than `WIDEST` always do. */
const UNBROKEN = 14;
const WIDEST = 60;

function lengthOf(nodes: Inline[] = []): number {
  return nodes.reduce((sum, node) => {
    if ('children' in node) return sum + lengthOf(node.children);
    return sum + ('text' in node ? node.text.length : UNBROKEN);
  }, 0);
}

/** For a long table, a style that fixes its columns from its first rows, so that each row is laid out alone. */
export function fixedColumns({ header, rows }: Table): string | undefined {
  if (rows.length <= LONG_ROWS) return undefined;
  const sample = [header, ...rows.slice(0, LONG_ROWS)];
  const columns = header.map((_, column) => {
    const longest = Math.max(...sample.map((row) => lengthOf(row[column])));
    const width = (limit: number): number =>
      Math.ceil(Math.min(longest, limit) * REM_PER_CHARACTER + CELL_PADDING_REM);
    return { least: width(UNBROKEN), share: width(WIDEST) };
  });
  const tracks = columns.map(({ least, share }) => `minmax(${least}rem, ${share}fr)`);
  return `--columns: ${tracks.join(' ')}; min-width: ${columns.reduce((sum, { least }) => sum + least, 0)}rem`;
}

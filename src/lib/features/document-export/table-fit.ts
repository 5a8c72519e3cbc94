/** Fits a table to the page: first by wrapping, then by smaller type, and at last by splitting it between columns. */

/** A column gets no more than this many ems for the sake of one long word, and pictures no fewer. */
export const LONGEST_WORD = 12;
export const SMALLEST_PICTURE = 6;

/** In ems: `least` is the width that breaks no word, and `most` the one that breaks no line. */
export interface Extent {
  least: number;
  most: number;
}

/** A way to set a table: the size of its type, and the ems at each side of a cell. */
export interface Setting {
  fontSize: number;
  padding: number;
}

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** The width in which no word breaks, in the unit of `fontSize`. */
export function leastWidth(columns: Extent[], { fontSize, padding }: Setting): number {
  return sum(columns.map(({ least }) => least + 2 * padding)) * fontSize;
}

/** Shares out the room. Columns that need little get all they need, and the others wrap. */
export function columnWidths(columns: Extent[], room: number): number[] {
  const most = sum(columns.map((column) => column.most));
  // A small table keeps its own width, so that the eye can follow its rows.
  if (most <= room)
    return columns.map((column) => column.most + (most > room / 2 ? (room - most) / columns.length : 1));
  const least = sum(columns.map((column) => column.least));
  if (least >= room) return columns.map((column) => (column.least * room) / least);
  const widthsAt = (level: number): number[] =>
    columns.map((column) => Math.max(column.least, Math.min(column.most, level * Math.sqrt(column.most))));
  let [low, high] = [0, room];
  while (high - low > 0.001) {
    const middle = (low + high) / 2;
    if (sum(widthsAt(middle)) > room) high = middle;
    else low = middle;
  }
  return widthsAt(low);
}

/**
 * Chooses the first of the settings in which the table fits. If there is none, it takes the last but one and gives the
 * columns in parts. Every part repeats the first column, which names the rows.
 */
export function fitTable<Column extends Extent, Chosen extends Setting>(
  columns: Column[],
  width: number,
  settings: Chosen[],
): { setting: Chosen; parts: Column[][]; note?: string } {
  const fits = (part: Column[], setting: Setting): boolean => leastWidth(part, setting) <= width;
  const setting = settings.find((each) => fits(columns, each)) ?? (settings.at(-2) as Chosen);
  const parts = [columns.slice(0, 2)];
  for (const column of columns.slice(2)) {
    const part = parts.at(-1) ?? [];
    if (fits([...part, column], setting)) part.push(column);
    else parts.push([...columns.slice(0, 1), column]);
  }
  const note = `A table of ${columns.length} columns is wider than the page, so it is set in ${parts.length} parts.`;
  return { setting, parts, note: parts.length > 1 ? note : undefined };
}

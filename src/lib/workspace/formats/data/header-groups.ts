/* A header of several rows, such as years above their quarters. */

export interface HeaderRow {
  cells: string[];
  line: number;
  /** The last column of each merged cell that starts in the row and is wider than a column, by its first column. */
  merged?: Map<number, number>;
}

const isFilled = (cell = ''): boolean => cell.trim() !== '';

export function countRepeats(names: string[]): number {
  const filled = names.filter(isFilled);
  return filled.length - new Set(filled).size;
}

function prefixed(names: string[], groups: string[]): string[] {
  return Array.from({ length: Math.max(names.length, groups.length) }, (_, column) =>
    `${groups[column]?.trim() ?? ''} ${names[column]?.trim() ?? ''}`.trim(),
  );
}

/** Each cell names the columns that it is merged across, or else the named ones up to the next cell. */
function spread({ cells, merged }: HeaderRow, names: string[]): string[] {
  let [group, last] = ['', -1];
  return Array.from({ length: Math.max(cells.length, names.length) }, (_, column) => {
    const [cell = '', isNamed] = [cells[column], isFilled(names[column])];
    if (!isFilled(cell)) return column <= last && isNamed ? group : '';
    [group, last] = [cell, merged?.get(column) ?? (isNamed && !merged?.size ? Infinity : column)];
    return cell;
  });
}

/**
 * The names with those of their groups before them, if the row above them names groups. It does if it tells equal
 * names apart, or if its cells are merged across columns and are neither a title nor a field such as "Customer:".
 */
export function withGroups(above: HeaderRow, names: string[]): string[] | undefined {
  const grouped = prefixed(names, spread(above, names));
  const filled = above.cells.flatMap((cell, column) => (isFilled(cell) ? column : []));
  const wide = filled.filter((column) => above.merged?.has(column));
  const isTitle = filled.length === 1 && (filled[0] ?? 0) <= names.findIndex(isFilled);
  if (isTitle || above.cells.some((cell) => cell.trim().endsWith(':'))) return undefined;
  const othersStandAlone = filled.every((column) => wide.includes(column) || !isFilled(names[column]));
  const isMerged = wide.length > 1 || (wide.length === 1 && othersStandAlone);
  return isMerged || countRepeats(grouped) < countRepeats(names) ? grouped : undefined;
}

/** Whether each name that repeats is in a group of several columns. Otherwise it may be a value, such as "absent". */
export function repeatsOnlyInGroups(above: HeaderRow, names: string[]): boolean {
  const groups = spread(above, names);
  const repeats = (cells: string[], at: number): boolean =>
    isFilled(cells[at]) && cells.indexOf(cells[at] ?? '') !== cells.lastIndexOf(cells[at] ?? '');
  return names.every((_, at) => !repeats(names, at) || repeats(groups, at));
}

/** The full names of the columns, such as "2025 Q1", and the index of the header's first row. */
export function fullNames(rows: HeaderRow[], header: number): { names: string[]; top: number } {
  let [names, top] = [rows[header]?.cells ?? [], header];
  for (let above = rows[top - 1]; above && above.line + 1 === rows[top]?.line; above = rows[top - 1]) {
    const grouped = withGroups(above, names);
    if (!grouped) break;
    [names, top] = [grouped, top - 1];
  }
  return { names, top };
}

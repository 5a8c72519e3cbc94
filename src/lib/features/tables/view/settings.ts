import type { DateOrder } from '$lib/workspace/formats/data/cells/dates';
import type { DecimalMark } from '$lib/workspace/formats/data/cells/numbers';

export const CONDITIONS = {
  contains: 'contains',
  lacks: 'does not contain',
  is: 'is',
  isNot: 'is not',
  above: 'is more than',
  atLeast: 'is at least',
  below: 'is less than',
  atMost: 'is at most',
  empty: 'is empty',
  filled: 'is not empty',
} as const;

export interface Filter {
  condition: keyof typeof CONDITIONS;
  value: string;
}

export function takesValue(condition: Filter['condition']): boolean {
  return condition !== 'empty' && condition !== 'filled';
}

/** How a column writes its numbers and dates. */
export interface Notation {
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
}

export interface Sort {
  column: number;
  direction: 'ascending' | 'descending';
}

export type ByColumn<T> = Partial<Record<number, T>>;

/** What the user has chosen about a table. None of it changes the file. */
export interface ViewSettings {
  /** The row that names the columns, or -1 for none. It is found from the cells unless it is set. */
  headerRow?: number;
  sort?: Sort;
  filters: ByColumn<Filter>;
  /** The user's answers for columns that can be read in two ways. */
  notations: ByColumn<Notation>;
  /** The names that the columns had when these choices were made. */
  names?: string[];
}

export const DEFAULT_SETTINGS: ViewSettings = { filters: {}, notations: {} };

export function entriesOf<T>(values: ByColumn<T>): [number, T][] {
  return Object.entries(values).flatMap(([column, value]) =>
    value === undefined ? [] : [[Number(column), value] as [number, T]],
  );
}

/** Where a column is now. One whose name is gone counts as renamed if a new name stands in its place. */
function newIndex(column: number, before: string[], after: string[]): number | undefined {
  const [name = '', successor] = [before[column], after[column]];
  if (successor === name) return column;
  if (after.includes(name)) return after.indexOf(name);
  return successor !== undefined && !before.includes(successor) ? column : undefined;
}

/** The settings for a table whose columns now have these names, since a new revision may add or move columns. */
export function followColumns(settings: ViewSettings, names: string[]): ViewSettings {
  const { sort, filters, notations, names: before = names } = settings;
  const moved = <T>(values: ByColumn<T>): ByColumn<T> =>
    Object.fromEntries(
      entriesOf(values).flatMap(([column, value]) => {
        const index = newIndex(column, before, names);
        return index === undefined ? [] : [[index, value]];
      }),
    );
  const column = sort && newIndex(sort.column, before, names);
  return {
    ...settings,
    names,
    sort: sort && column !== undefined ? { ...sort, column } : undefined,
    filters: moved(filters),
    notations: moved(notations),
  };
}

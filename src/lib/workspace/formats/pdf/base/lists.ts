/** Splits a list wherever `apart` holds for an item and the run of items before it. */
export function splitWhere<T>(items: T[], apart: (before: T, item: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && !apart(run.at(-1) as T, item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Each item with the one after it. */
export function pairs<T>(items: T[]): [T, T][] {
  return items.slice(1).map((item, index) => [items[index] as T, item]);
}

export { groupBy } from '$lib/base/group-by';

export function sortBy<T>(items: T[], valueOf: (item: T) => number): T[] {
  return items.toSorted((a, b) => valueOf(a) - valueOf(b));
}

/** The first of the items whose value is greatest. */
export function maxBy<T>(items: Iterable<T>, valueOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let greatest = -Infinity;
  for (const item of items) {
    const value = valueOf(item);
    if (value > greatest) [best, greatest] = [item, value];
  }
  return best;
}

export function sum<T>(items: T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

/** The fraction of the items that pass the test, or 0 if there are none. */
export function share<T>(items: T[], test: (item: T) => boolean): number {
  return items.filter(test).length / (items.length || 1);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

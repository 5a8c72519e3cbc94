/** A binary search, for a test that holds from some item on. The list's length if it holds for none. */
export function firstIndexWhere<T>(items: readonly T[], test: (item: T, index: number) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T, middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

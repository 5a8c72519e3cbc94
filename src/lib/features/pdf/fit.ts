/** A landscape page among portrait ones is about 1.4 times as wide. */
const MAX_RATIO = 1.5;

/**
 * The page width that should fill the pane, given the widths of all pages. It is the widest, except that a rare
 * fold-out is left to scroll sideways, since it would make all other pages tiny.
 */
export function widthToFit(widths: number[]): number {
  const sorted = widths.toSorted((a, b) => a - b);
  const median = sorted[Math.floor(sorted.length / 2)] ?? 0;
  return sorted.findLast((width) => width <= median * MAX_RATIO) ?? 0;
}

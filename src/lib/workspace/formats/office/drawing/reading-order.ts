/** A rectangle, as its extent along each axis. */
export interface Box {
  x: [start: number, end: number];
  y: [start: number, end: number];
}

/** Gaps at least this share of the widest are cut together, as between the rows of a grid. */
const SIMILAR_GAP = 0.7;
/** Frames often overlap a little where their texts do not, so each is shrunk by this share on every side. */
const MARGIN = 0.05;

/**
 * Sorts the things on a slide as a person reads them, by recursive XY-cut: it splits them at the widest empty band,
 * across or down, and then sorts each side. So columns stay whole, and a label stays with what is beside it.
 */
export function inReadingOrder<Item extends { box: Box }>(items: Item[]): Item[] {
  const [rows, columns] = [cut(items, 'y'), cut(items, 'x')];
  const { groups } = columns.widestGap > rows.widestGap ? columns : rows;
  if (groups.length > 1) return groups.flatMap(inReadingOrder);
  // Something lies behind the rest, such as a backdrop. It goes first, and the rest may then split.
  const sorted = items.toSorted((a, b) => a.box.y[0] - b.box.y[0] || a.box.x[0] - b.box.x[0]);
  const area = ({ box: { x, y } }: Item): number => (x[1] - x[0]) * (y[1] - y[0]);
  const total = items.reduce((sum, item) => sum + area(item), 0);
  const backdrop = items.length > 2 ? items.find((item) => area(item) > total / 2) : undefined;
  return backdrop ? [backdrop, ...inReadingOrder(sorted.filter((item) => item !== backdrop))] : sorted;
}

function cut<Item extends { box: Box }>(
  items: Item[],
  axis: keyof Box,
): { groups: Item[][]; widestGap: number } {
  const extents = items
    .map((item) => {
      const [start, end] = item.box[axis];
      const margin = (end - start) * MARGIN;
      return { item, start: start + margin, end: end - margin, gap: 0 };
    })
    .sort((a, b) => a.start - b.start);
  let reach = extents[0]?.end ?? 0;
  let widestGap = 0;
  for (const extent of extents) {
    extent.gap = extent.start - reach;
    widestGap = Math.max(widestGap, extent.gap);
    reach = Math.max(reach, extent.end);
  }
  const groups: Item[][] = [[]];
  for (const { item, gap } of extents) {
    if (gap > 0 && gap >= widestGap * SIMILAR_GAP) groups.push([]);
    groups.at(-1)?.push(item);
  }
  return { groups, widestGap };
}

/**
 * Finds the lines that differ, by Myers's algorithm in linear space. Where several answers are equally short it picks
 * the one that Git does, and it needs no time limit, so every device gets the same answer. The `diff` library does neither.
 */

/** One side of a comparison. Equal lines have equal ids. */
export interface Side {
  lines: string[];
  ids: Int32Array;
  /** 1 for each line that the other side lacks. */
  changed: Uint8Array;
}

/** How far to look for new lines around a common one. */
const NEIGHBOURS = 100;

export function findChangedLines(before: string[], after: string[]): [Side, Side] {
  const ids = new Map<string, number>();
  const idOf = (line: string): number => ids.get(line) ?? ids.set(line, ids.size).size - 1;
  const sideOf = (lines: string[]): Side => ({
    lines,
    ids: Int32Array.from(lines, idOf),
    changed: new Uint8Array(lines.length),
  });
  const [old, now] = [sideOf(before), sideOf(after)];

  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old.ids[head] === now.ids[head]) head++;
  while (tail < shorter - head && old.ids.at(-1 - tail) === now.ids.at(-1 - tail)) tail++;

  const [xs, ys] = [candidates(old, now, head, tail), candidates(now, old, head, tail)];
  const idsAt = (side: Side, places: number[]): Int32Array =>
    Int32Array.from(places, (at) => side.ids[at] as number);
  forEachMatch(idsAt(old, xs), idsAt(now, ys), (x, y) => {
    old.changed[xs[x] as number] = 0;
    now.changed[ys[y] as number] = 0;
  });
  return [old, now];
}

/**
 * Marks all between the common start and end as changed, and gives the lines among them that are worth matching.
 * A very common line, such as an empty one, is not worth it amid new text: it would cut one change into many.
 */
function candidates(side: Side, other: Side, head: number, tail: number): number[] {
  const end = side.ids.length - tail;
  side.changed.fill(1, head, end);
  const occurrences = new Int32Array(side.ids.length + other.ids.length);
  for (const id of other.ids) (occurrences[id] as number)++;
  const common = Math.min(roughRoot(side.ids.length), 1024);
  const matchesAt = (at: number): number => occurrences[side.ids[at] as number] as number;

  const surroundings = (from: number, step: number): { fresh: number; usual: number } => {
    const count = { fresh: 0, usual: 1 };
    for (let at = from + step; at >= head && at < end && Math.abs(at - from) <= NEIGHBOURS; at += step) {
      if (matchesAt(at) === 0) count.fresh++;
      else if (matchesAt(at) >= common) count.usual++;
      else break;
    }
    return count;
  };
  const isAmidNewText = (at: number): boolean => {
    const [above, below] = [surroundings(at, -1), surroundings(at, 1)];
    return above.fresh > 0 && below.fresh > 0 && above.fresh + below.fresh > 3 * (above.usual + below.usual);
  };

  const places: number[] = [];
  for (let at = head; at < end; at++)
    if (matchesAt(at) > 0 && (matchesAt(at) < common || !isAmidNewText(at))) places.push(at);
  return places;
}

/** The first power of two above the square root. */
function roughRoot(count: number): number {
  return 2 ** Math.ceil((32 - Math.clz32(count)) / 2);
}

/** A part of the comparison: `a` from `left` up to `right`, against `b` from `top` up to `bottom`. */
type Box = [left: number, right: number, top: number, bottom: number];

function forEachMatch(a: Int32Array, b: Int32Array, match: (x: number, y: number) => void): void {
  const middleOf = middleFinder(a, b);
  const boxes: Box[] = [[0, a.length, 0, b.length]];
  for (let box = boxes.pop(); box; box = boxes.pop()) {
    let [left, right, top, bottom] = box;
    while (left < right && top < bottom && a[left] === b[top]) match(left++, top++);
    while (left < right && top < bottom && a[right - 1] === b[bottom - 1]) match(--right, --bottom);
    if (left === right || top === bottom) continue;
    const [x, y] = middleOf([left, right, top, bottom]);
    boxes.push([left, x, top, y], [x, right, y, bottom]);
  }
}

/**
 * Gives a function that finds a point on a shortest path through a box, by searching from both corners until the
 * searches meet. If that takes too many edits, it settles for the point that got furthest.
 */
function middleFinder(a: Int32Array, b: Int32Array): (box: Box) => [x: number, y: number] {
  // For each diagonal k = x - y, the furthest x that a search has reached. They are stored at k + shift.
  const shift = b.length + 1;
  const forward = new Int32Array(a.length + b.length + 3);
  const backward = new Int32Array(forward.length);
  const maxEdits = Math.max(256, roughRoot(forward.length));

  return ([left, right, top, bottom]) => {
    const [lowest, highest] = [left - bottom + shift, right - top + shift];
    const start = { low: left - top + shift, high: left - top + shift };
    const end = { low: right - bottom + shift, high: right - bottom + shift };
    const meetsGoingForward = (start.low - end.low) % 2 !== 0;
    forward[start.low] = left;
    backward[end.low] = right;
    const widen = (range: typeof start, reached: Int32Array, never: number): void => {
      if (range.low > lowest) reached[--range.low - 1] = never;
      else range.low++;
      if (range.high < highest) reached[++range.high + 1] = never;
      else range.high--;
    };

    for (let edits = 1; ; edits++) {
      let best = { progress: -1, x: 0, y: 0 };
      const isLast = edits === maxEdits;
      widen(start, forward, -1);
      for (let k = start.high; k >= start.low; k -= 2) {
        let x = Math.max((forward[k - 1] as number) + 1, forward[k + 1] as number);
        let y = x - k + shift;
        for (; x < right && y < bottom && a[x] === b[y]; y++) x++;
        forward[k] = x;
        if (meetsGoingForward && k >= end.low && k <= end.high && (backward[k] as number) <= x) return [x, y];
        const progress = x - left + y - top;
        if (isLast && x <= right && y <= bottom && progress > best.progress) best = { progress, x, y };
      }
      widen(end, backward, 2 ** 30);
      for (let k = end.high; k >= end.low; k -= 2) {
        let x = Math.min(backward[k - 1] as number, (backward[k + 1] as number) - 1);
        let y = x - k + shift;
        for (; x > left && y > top && a[x - 1] === b[y - 1]; y--) x--;
        backward[k] = x;
        if (!meetsGoingForward && k >= start.low && k <= start.high && x <= (forward[k] as number))
          return [x, y];
        const progress = right - x + bottom - y;
        if (isLast && x >= left && y >= top && progress > best.progress) best = { progress, x, y };
      }
      if (isLast) return [best.x, best.y];
    }
  };
}

/** Myers's algorithm in linear space. Among equally short answers it chooses as GNU diff does, which a library would not. */

/** The lines from `a` up to `aEnd` are replaced by those from `b` up to `bEnd`, counting from 0. */
export interface Change {
  a: number;
  aEnd: number;
  b: number;
  bEnd: number;
}

const FAR = 2 ** 30;

/** A point on a shortest path through the range, found by searching from both its ends. */
function middle(left: string[], right: string[], { a, aEnd, b, bEnd }: Change): [number, number] {
  // How far each search has come in `left`, by diagonal. Diagonal `d` holds the points where x - y is `d + lowest`.
  const lowest = a - bEnd - 1;
  const size = aEnd - b - lowest + 2;
  const [forward, backward] = [new Int32Array(size).fill(-FAR), new Int32Array(size).fill(FAR)];
  const [start, end] = [a - b - lowest, aEnd - bEnd - lowest];
  [forward[start], backward[end]] = [a, aEnd];
  const highest = (d: number): number => (d < size - 1 ? d : size - 2 - ((d - size) & 1));
  // A path has an odd or an even length, so only one of the searches can meet the other.
  const isOdd = (start - end) % 2 !== 0;
  for (let cost = 1; ; cost++) {
    for (let d = highest(start + cost); d > 0 && d >= start - cost; d -= 2) {
      let x = Math.max((forward[d - 1] ?? -FAR) + 1, forward[d + 1] ?? -FAR);
      while (x < aEnd && x - d - lowest < bEnd && left[x] === right[x - d - lowest]) x++;
      if (isOdd && x >= (backward[d] ?? FAR)) return [x, x - d - lowest];
      forward[d] = x;
    }
    for (let d = highest(end + cost); d > 0 && d >= end - cost; d -= 2) {
      let x = Math.min(backward[d - 1] ?? FAR, (backward[d + 1] ?? FAR) - 1);
      while (x > a && x - d - lowest > b && left[x - 1] === right[x - d - lowest - 1]) x--;
      if (!isOdd && x <= (forward[d] ?? -FAR)) return [x, x - d - lowest];
      backward[d] = x;
    }
  }
}

/** The range without the equal lines at its start and end. */
function trimmed(left: string[], right: string[], { a, aEnd, b, bEnd }: Change): Change {
  while (a < aEnd && b < bEnd && left[a] === right[b]) [a, b] = [a + 1, b + 1];
  while (a < aEnd && b < bEnd && left[aEnd - 1] === right[bEnd - 1]) [aEnd, bEnd] = [aEnd - 1, bEnd - 1];
  return { a, aEnd, b, bEnd };
}

const whole = (left: string[], right: string[]): Change => ({
  a: 0,
  aEnd: left.length,
  b: 0,
  bEnd: right.length,
});

function shortest(left: string[], right: string[], within = whole(left, right)): Change[] {
  const range = trimmed(left, right, within);
  if (range.a === range.aEnd || range.b === range.bEnd) return [range];
  const [a, b] = middle(left, right, range);
  return [
    ...shortest(left, right, { ...range, aEnd: a, bEnd: b }),
    ...shortest(left, right, { ...range, a, b }),
  ];
}

/** Where equal lines leave a choice, joins runs of changed lines, and puts each beside a change in `other` or else last. */
function slide(keys: string[], changed: boolean[], other: boolean[]): void {
  /** Whether the other file has a change after this many unchanged lines. */
  const gaps = [false];
  for (const isChanged of other) {
    if (isChanged) gaps[gaps.length - 1] = true;
    else gaps.push(false);
  }
  for (let start = 0, unchanged = 0; start < keys.length; start++, unchanged++) {
    if (!changed[start]) continue;
    let end = start;
    const move = (step: 1 | -1): void => {
      [changed[step > 0 ? start : end - 1], changed[step > 0 ? end : start - 1]] = [false, true];
      [start, end, unchanged] = [start + step, end + step, unchanged + step];
      while (changed[start - 1]) start--;
      while (changed[end]) end++;
    };
    while (changed[end]) end++;
    let beside: number | undefined;
    for (let length = 0; length !== end - start;) {
      length = end - start;
      while (keys[start - 1] === keys[end - 1]) move(-1);
      beside = gaps[unchanged] ? end : undefined;
      while (keys[start] === keys[end]) {
        move(1);
        if (gaps[unchanged]) beside = end;
      }
    }
    while (end > (beside ?? end)) move(-1);
    start = end;
  }
}

/** A change moves at most `horizon` lines into the equal lines at the start and end. */
export function changesBetween(allLeft: string[], allRight: string[], horizon: number): Change[] {
  const core = trimmed(allLeft, allRight, whole(allLeft, allRight));
  const start = Math.max(core.a - horizon, 0);
  const [left, right] = [
    allLeft.slice(start, core.aEnd + horizon),
    allRight.slice(start, core.bEnd + horizon),
  ];
  // A line that the other file lacks is surely changed, and leaving it out keeps the search short.
  const lacking = (keys: string[], others: Set<string>): boolean[] => keys.map((key) => !others.has(key));
  const [removed, added] = [lacking(left, new Set(right)), lacking(right, new Set(left))];
  const [leftShared = [], rightShared = []] = [removed, added].map((flags) =>
    flags.flatMap((flag, at) => (flag ? [] : at)),
  );
  for (const { a, aEnd, b, bEnd } of shortest(
    left.filter((_, at) => !removed[at]),
    right.filter((_, at) => !added[at]),
  )) {
    for (const at of leftShared.slice(a, aEnd)) removed[at] = true;
    for (const at of rightShared.slice(b, bEnd)) added[at] = true;
  }
  slide(left, removed, added);
  slide(right, added, removed);
  const changes: Change[] = [];
  for (let [a, b] = [0, 0]; a < left.length || b < right.length; a++, b++) {
    const from = { a: start + a, b: start + b };
    if (!removed[a] && !added[b]) continue;
    while (removed[a]) a++;
    while (added[b]) b++;
    changes.push({ ...from, aEnd: start + a, bEnd: start + b });
  }
  return changes;
}

/** Myers's algorithm in linear space. Among equally short answers it chooses as GNU diff does, which a library would not. */

/** The lines from `a` up to `aEnd` give way to those from `b` up to `bEnd`, counting from 0. */
export interface Change {
  a: number;
  aEnd: number;
  b: number;
  bEnd: number;
}

/** A point on a shortest path through the range, found by searching from both its ends. */
function middle(left: string[], right: string[], { a, aEnd, b, bEnd }: Change): [number, number] {
  /** How far each search has come in `left`, by diagonal. */
  let [forward, backward] = [new Map([[a - b, a]]), new Map([[aEnd - bEnd, aEnd]])];
  const diagonals = (start: number, cost: number): number[] =>
    Array.from({ length: cost + 1 }, (_, at) => start + cost - 2 * at).filter(
      (d) => d >= a - bEnd && d <= aEnd - b,
    );
  for (let cost = 1; ; cost++) {
    const [ahead, behind] = [new Map<number, number>(), new Map<number, number>()];
    for (const d of diagonals(a - b, cost)) {
      let x = Math.max((forward.get(d - 1) ?? -1) + 1, forward.get(d + 1) ?? -1);
      while (x < aEnd && x - d < bEnd && left[x] === right[x - d]) x++;
      if (x >= (backward.get(d) ?? Infinity)) return [x, x - d];
      ahead.set(d, x);
    }
    for (const d of diagonals(aEnd - bEnd, cost)) {
      let x = Math.min(backward.get(d - 1) ?? Infinity, (backward.get(d + 1) ?? Infinity) - 1);
      while (x > a && x - d > b && left[x - 1] === right[x - d - 1]) x--;
      if (x <= (ahead.get(d) ?? -1)) return [x, x - d];
      behind.set(d, x);
    }
    [forward, backward] = [ahead, behind];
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

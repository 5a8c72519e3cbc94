import { diffArrays } from 'diff';

/** Replaces the old lines from `start` up to `end` with `lines`. */
export interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

const TIME_LIMIT_MS = 1500;

/** The hunks that turn one list of lines into another, or undefined if finding them passes the limit. */
export function diffWithin(
  before: string[],
  after: string[],
  limit: { maxEditLength: number } | { timeout: number },
): Hunk[] | undefined {
  const { start, end, lines } = changedSpan(before, after);
  if (start === end || lines.length === 0)
    return start === end && lines.length === 0 ? [] : [{ start, end, lines }];
  const changes = diffArrays(before.slice(start, end), lines, limit);
  if (!changes) return undefined;
  const hunks: Hunk[] = [];
  let at = start;
  for (const { added, removed, value } of changes) {
    if (added || removed) {
      let hunk = hunks.at(-1);
      if (hunk?.end !== at) hunks.push((hunk = { start: at, end: at, lines: [] }));
      if (added) hunk.lines = hunk.lines.concat(value);
      else hunk.end += value.length;
    }
    if (!added) at += value.length;
  }
  return hunks;
}

/** A diff that always succeeds. Past the time limit, everything between the common start and end is one hunk. */
export function diffWithTimeout(before: string[], after: string[]): Hunk[] {
  return diffWithin(before, after, { timeout: TIME_LIMIT_MS }) ?? [changedSpan(before, after)];
}

/** Everything between the common start and end. */
export function changedSpan(before: string[], after: string[]): Hunk {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, lines: after.slice(start, after.length - tail) };
}

/** The hunks that do what `first` and then `second` do to `length` lines, whose result is `after`. */
export function composeHunks(length: number, first: Hunk[], second: Hunk[], after: string[]): Hunk[] {
  // The number that each line had at the start, or -1 for a new one.
  let origins = Array.from({ length }, (_, at) => at);
  for (const hunks of [first, second]) {
    const old = origins;
    origins = hunks
      .flatMap(({ start, lines }, at) => [
        ...old.slice(hunks[at - 1]?.end ?? 0, start),
        ...lines.map(() => -1),
      ])
      .concat(old.slice(hunks.at(-1)?.end ?? 0));
  }
  const hunks: Hunk[] = [];
  let [start, from] = [0, 0];
  [...origins, length].forEach((end, at) => {
    if (end < 0) return;
    if (start < end || from < at) hunks.push({ start, end, lines: after.slice(from, at) });
    [start, from] = [end + 1, at + 1];
  });
  return hunks;
}

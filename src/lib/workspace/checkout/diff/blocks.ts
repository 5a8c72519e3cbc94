/** Finds the lines that differ. The work is limited by edits and not by time, so every device gets the same answer. */
import { changedSpan, diffWithin, type Hunk } from '../../merging/line-diff';

/** Old lines that new ones have replaced. Lines count from 0, and an end is the line after the last. */
export interface Block {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** The place of one line in the old text and in the new one. */
type Pair = [old: number, now: number];

/** A search takes time in proportion to the square of this. */
const MAX_EDITS = 500;

/** Compares lines that include their ends. */
export function blocksOf(old: string[], now: string[]): Block[] {
  const hunks = search(old, now) ?? searchInParts(old, now);
  const blocks: Block[] = [];
  let shift = 0;
  for (const [at, { start, end, lines }] of hunks.entries()) {
    const [from, to] = [start + shift, start + shift + lines.length];
    shift = to - end;
    const previous = blocks.at(-1);
    const above = start - (previous?.oldEnd ?? -Infinity);
    const below = (hunks[at + 1]?.start ?? Infinity) - end;
    let by = 0;
    if (start === end) by = slideOf(now, from, to, above, below);
    else if (from === to) by = slideOf(old, start, end, above, below);
    const ends = { oldEnd: end + by, newEnd: to + by };
    if (previous?.oldEnd === start + by) Object.assign(previous, ends);
    else blocks.push({ oldStart: start + by, newStart: from + by, ...ends });
  }
  return blocks;
}

/** The library sets aside the lines that only one side has, so any number of those is cheap. */
function search(old: string[], now: string[]): Hunk[] | undefined {
  const countMissing = (lines: string[], other: Set<string>): number =>
    lines.filter((line) => !other.has(line)).length;
  const free = countMissing(old, new Set(now)) + countMissing(now, new Set(old));
  return diffWithin(old, now, { maxEditLength: free + MAX_EDITS });
}

/** Cuts both texts at their landmarks. A part that still differs too much is replaced whole. */
function searchInParts(old: string[], now: string[]): Hunk[] {
  const cuts: Pair[] = [...landmarks(old, now), [old.length, now.length]];
  return cuts.flatMap(([oldEnd, newEnd], at) => {
    const [x, y] = cuts[at - 1] ?? [-1, -1];
    const [before, after] = [old.slice(x + 1, oldEnd), now.slice(y + 1, newEnd)];
    const hunks = search(before, after) ?? [changedSpan(before, after)];
    return hunks.map(({ start, end, lines }) => ({ start: start + x + 1, end: end + x + 1, lines }));
  });
}

/** Of the lines that each text has exactly once, the most that come in the same order in both. */
function landmarks(old: string[], now: string[]): Pair[] {
  const [inOld, inNow] = [uniqueLines(old), uniqueLines(now)];
  type Chain = { pair: Pair; rest?: Chain };
  // For each length, the chain that ends earliest in the new text.
  const chains: Chain[] = [];
  for (const [line, x] of inOld) {
    const y = inNow.get(line) ?? -1;
    if (x < 0 || y < 0) continue;
    let [low, high] = [0, chains.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((chains[middle] as Chain).pair[1] < y) low = middle + 1;
      else high = middle;
    }
    chains[low] = { pair: [x, y], rest: chains[low - 1] };
  }
  const pairs: Pair[] = [];
  for (let chain = chains.at(-1); chain; chain = chain.rest) pairs.push(chain.pair);
  return pairs.reverse();
}

/** The place of each line, or -1 if it is there more than once. */
function uniqueLines(lines: string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [at, line] of lines.entries()) places.set(line, places.has(line) ? -1 : at);
  return places;
}

/**
 * How far down to move a run of added or removed lines that could stand in several places. It joins a neighbouring
 * change if it can, which is `above` or `below` lines away. Otherwise it ends on a blank line, or as late as it can.
 */
function slideOf(lines: string[], start: number, end: number, above: number, below: number): number {
  let [up, down] = [0, 0];
  while (up < above && lines[start - up - 1] === lines[end - up - 1]) up++;
  if (up === above) return -up;
  while (down < below && lines[start + down] === lines[end + down]) down++;
  if (down === below) return down;
  for (let by = down; by >= -up; by--) if (/^[ \t\r]*\n$/.test(lines[end + by - 1] as string)) return by;
  return down;
}

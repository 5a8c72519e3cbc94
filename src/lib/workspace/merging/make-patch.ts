import type { Patch } from '$lib/domain/patch';

/** Shared text is found by blocks of this many characters, and a shorter stretch may be missed. */
const BLOCK = 16;
/** About what it takes to store one `[start, length]`. */
const RANGE_COST = 8;

/**
 * A patch that turns one text into another, or undefined if it would cost more characters than `limit`. Unlike a diff
 * it takes linear time whatever was changed or moved, and however long the lines are. Both texts must be well formed.
 */
export function makePatch(before: string, after: string, limit: number): Patch | undefined {
  const patch: Patch = [];
  let room = limit;
  /** `after` is covered up to here. */
  let done = 0;

  const copy = (source: number, target: number): void => {
    let [start, end] = [target, target];
    const shift = source - target;
    while (start > done && after[start - 1] === before[start - 1 + shift]) start--;
    while (end < after.length && after[end] === before[end + shift]) end++;
    // Half of a surrogate pair cannot be stored as a string.
    if (isInsidePair(after, start)) start++;
    if (isInsidePair(after, end)) end--;
    if (start >= end) return;
    if (start > done) patch.push(after.slice(done, start));
    patch.push([start + shift, end - start]);
    room -= start - done + RANGE_COST;
    done = end;
  };

  copy(0, 0);
  const prefix = done;
  let suffix = 0;
  const most = Math.min(before.length, after.length) - prefix;
  while (suffix < most && after.at(-1 - suffix) === before.at(-1 - suffix)) suffix++;

  const blocks = new Map<string, number>();
  for (let at = before.length - suffix - BLOCK; at >= prefix; at -= BLOCK)
    blocks.set(before.slice(at, at + BLOCK), at);
  for (let at = done; at < after.length - suffix; at = Math.max(at + 1, done)) {
    if (at - done > room) return undefined;
    const source = blocks.get(after.slice(at, at + BLOCK));
    if (source !== undefined) copy(source, at);
  }
  if (suffix > 0 && done < after.length) copy(before.length - 1, after.length - 1);
  if (done < after.length) patch.push(after.slice(done));
  return after.length - done > room ? undefined : patch;
}

function isInsidePair(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff;
}

/** Returns the part with this key, or undefined if it has been removed. */
type PartOf = (key: string) => unknown;

/**
 * Puts the keys of two versions of a list in one order. The shared ones keep the first list's order,
 * and each of the others stays after the shared key that it follows.
 */
export function interleave(first: string[], second: string[], partOf: PartOf): string[] {
  const inSecond = new Set(second);
  const shared = new Set(first.filter((key) => inSecond.has(key)));
  const [ours, theirs] = [gapsOf(first, shared), gapsOf(second, shared)];
  return [...ours].flatMap(([after, gap]) => [
    ...(after === undefined ? [] : [after]),
    ...mergeGap(gap, theirs.get(after) ?? [], partOf),
  ]);
}

/** Groups the keys that are not shared by the shared key that they follow. Those at the start go under undefined. */
function gapsOf(keys: string[], shared: Set<string>): Map<string | undefined, string[]> {
  let gap: string[] = [];
  const gaps = new Map<string | undefined, string[]>([[undefined, gap]]);
  for (const key of keys) {
    if (shared.has(key)) gaps.set(key, (gap = []));
    else gap.push(key);
  }
  return gaps;
}

/**
 * Merges what two versions have between the same shared keys. If one side's lines contain the other's, they appear only
 * once. The sides are ordered by their keys first, so that every device keeps the same keys.
 */
function mergeGap(ours: string[], theirs: string[], partOf: PartOf): string[] {
  const serialize = (keys: string[]): string =>
    keys
      .map(partOf)
      .reduce<string>((text, part) => (part === undefined ? text : `${text}${JSON.stringify(part)}\n`), '\n');
  const [a, b] = ours.join() < theirs.join() ? [ours, theirs] : [theirs, ours];
  if (serialize(a).includes(serialize(b))) return a;
  return serialize(b).includes(serialize(a)) ? b : alternate(ours, theirs, partOf);
}

/**
 * Takes turns between the sides, so that a side's new lines land where the other side still has the lines that they
 * replaced.
 */
function alternate(side: string[], other: string[], partOf: PartOf): string[] {
  const takeWhile = (keys: string[], isRemoved: boolean): string[] => {
    const end = keys.findIndex((key) => (partOf(key) === undefined) !== isRemoved);
    return keys.splice(0, end < 0 ? keys.length : end);
  };
  const woven: string[] = [];
  while (side.length + other.length > 0) {
    woven.push(...takeWhile(side, false), ...takeWhile(other, true));
    [side, other] = [other, side];
  }
  return woven;
}

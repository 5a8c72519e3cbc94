/**
 * Puts the keys of two versions of a list in one order, each key once. The shared ones keep the first list's order,
 * and each of the others stays after the shared key that it follows.
 */
export function interleave(first: string[], second: string[], survives: (key: string) => boolean): string[] {
  const inSecond = new Set(second);
  const shared = new Set(first.filter((key) => inSecond.has(key)));
  const [ours, theirs] = [gapsOf(first, shared), gapsOf(second, shared)];
  return [...ours].flatMap(([after, gap]) => [
    ...(after === undefined ? [] : [after]),
    ...weave(gap, theirs.get(after) ?? [], survives),
  ]);
}

function gapsOf(keys: string[], shared: Set<string>): Map<string | undefined, string[]> {
  let gap: string[] = [];
  const gaps = new Map<string | undefined, string[]>([[undefined, gap]]);
  for (const key of keys) {
    if (shared.has(key)) gaps.set(key, (gap = []));
    else gap.push(key);
  }
  return gaps;
}

/** What one side wrote stands where the other still has what it replaced, so the sides take turns. */
function weave(side: string[], other: string[], survives: (key: string) => boolean): string[] {
  const takeWhile = (keys: string[], surviving: boolean): string[] => {
    const end = keys.findIndex((key) => survives(key) !== surviving);
    return keys.splice(0, end < 0 ? keys.length : end);
  };
  const woven: string[] = [];
  while (side.length + other.length > 0) {
    woven.push(...takeWhile(side, true), ...takeWhile(other, false));
    [side, other] = [other, side];
  }
  return woven;
}

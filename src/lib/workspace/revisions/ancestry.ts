/** The graph of a file's revisions. It forks when two writers each add one without having seen the other's. */
import { mayBeForked, type Revision } from '$lib/domain/files';

/** The revisions that are neither the parent of another nor merged into another. A fork leaves more than one. */
export function headsOf(revisions: Revision[]): Revision[] {
  if (!mayBeForked(revisions)) return revisions.slice(-1);
  const followed = new Set([...parentsById(revisions).values()].flat());
  return revisions.filter(({ id }) => !followed.has(id));
}

/** The newest revision that both were made from, unless it has been pruned. */
export function commonAncestor(
  revisions: Revision[],
  a: { id: string },
  b: { id: string },
): Revision | undefined {
  const sources = parentsById(revisions);
  const ancestorsOf = ({ id }: { id: string }): Set<string> => {
    const found = new Set([id]);
    for (const each of found) for (const source of sources.get(each) ?? []) found.add(source);
    return found;
  };
  const [ofA, ofB] = [ancestorsOf(a), ancestorsOf(b)];
  return revisions.findLast(({ id }) => ofA.has(id) && ofB.has(id));
}

/**
 * Each revision's parents, by id. A revision of format 1 names none, so it is assumed to follow those with a lower
 * number and an earlier time.
 */
function parentsById(revisions: Revision[]): Map<string, string[]> {
  const sources = new Map<string, string[]>();
  const unfollowed = new Set<Revision>();
  let below: Revision[] = [];
  let level: Revision[] = [];
  for (const revision of revisions) {
    const { id, number, time, parent, merged = [] } = revision;
    if (parent) {
      sources.set(id, [parent, ...merged]);
      continue;
    }
    if (level[0]?.number !== number) [below, level] = [level, []];
    const isBefore = (other: Revision): boolean => other.number < number && other.time <= time;
    // A wrong clock can make a revision seem older than the one that it follows.
    const guessed = [
      ...below.filter((other) => isBefore(other) || !below.some(isBefore)),
      ...[...unfollowed].filter(isBefore),
    ];
    for (const source of guessed) unfollowed.delete(source);
    sources.set(id, [...guessed.map((source) => source.id), ...merged]);
    unfollowed.add(revision);
    level.push(revision);
  }
  return sources;
}

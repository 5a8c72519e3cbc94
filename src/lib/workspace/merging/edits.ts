import { changedSpan, type Hunk } from './line-diff';

/** Replaces the characters from `from` up to `to`. The edits in a list are in order, and do not overlap. */
export interface Edit {
  from: number;
  to: number;
  text: string;
}

/** The text, or a range of it, with the edits made. */
export function edited(text: string, edits: Edit[], from = 0, to = text.length): string {
  let [result, at] = ['', from];
  for (const edit of edits) [result, at] = [result + text.slice(at, edit.from) + edit.text, edit.to];
  return result + text.slice(at, to);
}

export function growthOf({ from, to, text }: Edit): number {
  return text.length - (to - from);
}

/** The edits that lead back from the edited text to this one. */
export function inverted(text: string, edits: Edit[]): Edit[] {
  let shift = 0;
  return edits.map((edit) => {
    const from = edit.from + shift;
    shift += growthOf(edit);
    return { from, to: from + edit.text.length, text: text.slice(edit.from, edit.to) };
  });
}

/** Converts hunks of `units` (lines or words) to edits by character. The first unit begins at `offset`. */
export function editsOf(units: string[], hunks: Hunk[], offset = 0): Edit[] {
  let index = 0;
  const advance = (to: number): number => {
    for (; index < to; index++) offset += units[index]?.length ?? 0;
    return offset;
  };
  return hunks.map(({ start, end, lines }) => ({
    from: advance(start),
    to: advance(end),
    text: lines.join(''),
  }));
}

/** One edit that leaves out the units with which both lists begin and end. */
export function spanEdit(before: string[], after: string[], offset = 0): Edit {
  return editsOf(before, [changedSpan(before, after)], offset)[0] as Edit;
}

export function isWholeLines(text: string, { from, to }: Pick<Edit, 'from' | 'to'>): boolean {
  return [from, to].every((at) => at === 0 || text[at - 1] === '\n');
}

/** A group of overlapping edits from both sides, or a single edit that overlaps none, with the range that it covers. */
export interface Cluster {
  from: number;
  to: number;
  ours: Edit[];
  theirs: Edit[];
}

/** Groups edits that overlap. Where one side's edit ends just as the other's begins, `meet` says whether to group them. */
export function clustersOf(
  ours: Edit[],
  theirs: Edit[],
  meet: (first: Edit, second: Edit, firstIsOurs: boolean) => boolean,
): Cluster[] {
  const all = [
    ...ours.map((edit) => ({ edit, side: 'ours' as const })),
    ...theirs.map((edit) => ({ edit, side: 'theirs' as const })),
  ].sort(
    ({ edit: a }, { edit: b }) =>
      // New lines go before words that are put at the start of a line.
      a.from - b.from || a.to - b.to || Number(b.text.endsWith('\n')) - Number(a.text.endsWith('\n')),
  );
  const clusters: Cluster[] = [];
  for (const { edit, side } of all) {
    let cluster = clusters.at(-1);
    const other = cluster?.[side === 'ours' ? 'theirs' : 'ours'].at(-1);
    const meets = other?.to === edit.from && meet(other, edit, side === 'theirs');
    if (!cluster || (edit.from >= cluster.to && !meets))
      clusters.push((cluster = { from: edit.from, to: edit.to, ours: [], theirs: [] }));
    cluster[side].push(edit);
    cluster.to = Math.max(cluster.to, edit.to);
  }
  return clusters;
}

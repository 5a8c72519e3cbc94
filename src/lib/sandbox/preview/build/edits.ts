/** Replaces the text from `at` to `end`, or inserts at `at`. No edit of a script adds or removes a line. */
export interface Edit {
  at: number;
  end?: number;
  text: string;
}

/** Edits at one place keep their order. */
export function sortEdits(edits: Edit[]): Edit[] {
  return edits.toSorted((a, b) => a.at - b.at || (a.end ?? a.at) - (b.end ?? b.at));
}

export function applyEdits(text: string, edits: Edit[]): string {
  let edited = '';
  let done = 0;
  for (const { at, end = at, text: added } of sortEdits(edits)) {
    edited += text.slice(done, at) + added;
    done = end;
  }
  return edited + text.slice(done);
}

/** The offset at which each line starts. */
export function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** How many of the ascending `offsets` are at or before `offset`. For the starts of lines, that is its line. */
export function countUpTo(offsets: number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

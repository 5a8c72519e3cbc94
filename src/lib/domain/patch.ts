/** A text as pieces: a string stands for itself, and `[start, length]` for that part of an earlier text. */
export type Patch = (string | [start: number, length: number])[];

export function applyPatches(text: string, patches: Patch[]): string {
  return compose(patches)
    .map((piece) => (typeof piece === 'string' ? piece : text.slice(piece[0], piece[0] + piece[1])))
    .join('');
}

export function patchedLength(patch: Patch): number {
  return patch.reduce<number>((sum, piece) => sum + lengthOf(piece), 0);
}

/** Combines a series of patches into one. Splitting it in halves avoids copying the text once for each patch. */
function compose(patches: Patch[]): Patch {
  if (patches.length < 2) return patches[0] ?? [[0, Infinity]];
  const half = patches.length >> 1;
  const first = compose(patches.slice(0, half));
  let index = 0;
  let offset = 0;
  return compose(patches.slice(half)).flatMap((piece) => {
    if (typeof piece === 'string') return [piece];
    const [start, end] = [piece[0], piece[0] + piece[1]];
    // Pieces mostly come in order, so the search goes on from the last one.
    while (offset > start) offset -= lengthOf(first[--index]);
    const parts: Patch = [];
    for (
      let source;
      (source = first[index]) !== undefined && offset < end;
      offset += lengthOf(first[index++])
    ) {
      const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, lengthOf(source))];
      if (from < to)
        parts.push(typeof source === 'string' ? source.slice(from, to) : [source[0] + from, to - from]);
    }
    return parts;
  });
}

function lengthOf(piece: Patch[number] = ''): number {
  return typeof piece === 'string' ? piece.length : piece[1];
}

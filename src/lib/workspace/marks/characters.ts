/** Converts between offsets in a canvas and the Yjs ids of its characters, which stay the same through any edit. */
import * as Y from 'yjs';
import { firstIndexWhere } from '$lib/base/binary-search';
import type { Anchor, Run } from '$lib/store/documents/mark-entries';

export interface Span {
  from: number;
  to: number;
}

interface Piece extends Span {
  client: number;
  clock: number;
}

/**
 * The characters of a text at one moment. Yjs's relative positions each take a walk through the whole text, and cannot
 * be made for a text that has changed since. This takes one walk for any number of marks.
 */
export class Characters {
  readonly #inOrder: Piece[] = [];
  readonly #byClient = new Map<number, Piece[]>();

  constructor(text: Y.Text) {
    for (let item = text._start, from = 0; item; item = item.right) {
      if (item.deleted || !item.countable) continue;
      const { client, clock } = item.id;
      const piece = { client, clock, from, to: (from += item.length) };
      this.#inOrder.push(piece);
      if (!this.#byClient.get(client)?.push(piece)) this.#byClient.set(client, [piece]);
    }
    for (const pieces of this.#byClient.values()) pieces.sort((a, b) => a.clock - b.clock);
  }

  anchorOf({ from, to }: Span): Anchor {
    if (from < to) return { wrote: this.#runsIn(from, to) };
    return { left: this.#runsIn(from - 1, from), right: this.#runsIn(to, to + 1) };
  }

  /** From the first to the last of the characters that are left. Undefined once all of them are deleted. */
  spanOf(anchor: Anchor): Span | undefined {
    if ('wrote' in anchor) {
      const spans = this.find(anchor.wrote);
      const [first, last] = [spans[0], spans.at(-1)];
      return first && last && { from: first.from, to: last.to };
    }
    const wasEmpty = anchor.left.length + anchor.right.length === 0;
    const at = wasEmpty ? 0 : (this.find(anchor.left)[0]?.to ?? this.find(anchor.right)[0]?.from);
    return at === undefined ? undefined : { from: at, to: at };
  }

  /** Where those of the characters are that have not been deleted, in order. */
  find(runs: Run[]): Span[] {
    const spans = runs.flatMap(([client, clock, length]) =>
      overlaps(this.#byClient.get(client) ?? [], (piece) => piece.clock, clock, clock + length).map(
        ([{ from }, skipped, count]) => ({ from: from + skipped, to: from + skipped + count }),
      ),
    );
    return spans.sort((a, b) => a.from - b.from);
  }

  #runsIn(from: number, to: number): Run[] {
    return overlaps(this.#inOrder, (piece) => piece.from, from, to).map(
      ([{ client, clock }, skipped, count]) => [client, clock + skipped, count],
    );
  }
}

/** The parts of sorted pieces that lie in a range. */
function overlaps(
  pieces: Piece[],
  startOf: (piece: Piece) => number,
  from: number,
  to: number,
): [piece: Piece, skipped: number, count: number][] {
  const endOf = (piece: Piece): number => startOf(piece) + piece.to - piece.from;
  let index = firstIndexWhere(pieces, (piece) => endOf(piece) > from);
  const parts: [Piece, number, number][] = [];
  for (let piece = pieces[index]; piece && startOf(piece) < to; piece = pieces[++index]) {
    const start = Math.max(from, startOf(piece));
    parts.push([piece, start - startOf(piece), Math.min(to, endOf(piece)) - start]);
  }
  return parts;
}

/** Undo brings deleted characters back under new ids, which only this tab can trace. This gives their present ids. */
export function afterUndo(doc: Y.Doc, runs: Run[]): Run[] {
  return runs.flatMap(([client, clock, length]): Run[] => {
    // Characters from another device may not have arrived yet.
    if (Y.getState(doc.store, client) < clock + length) return [[client, clock, length]];
    const traced: Run[] = [];
    let isMoved = false;
    for (let at = clock; at < clock + length;) {
      const { id, length: size, redone } = Y.getItem(doc.store, Y.createID(client, at));
      const count = Math.min(id.clock + size, clock + length) - at;
      if (redone) traced.push(...afterUndo(doc, [[redone.client, redone.clock + at - id.clock, count]]));
      else traced.push([client, at, count]);
      isMoved ||= Boolean(redone);
      at += count;
    }
    return isMoved ? traced : [[client, clock, length]];
  });
}

import { children, descendants, isTrue, type XmlElement } from '$lib/workspace/formats/office/xml';
import { isBlank, type Piece } from './model';

type Id = string | undefined;

export interface WordThread {
  resolved: boolean;
  messages: { author: string; text: string; time?: number }[];
}

/** A document's comments as threads. As the text is read, it marks the pieces with which each begins and ends. */
export class Threads {
  readonly all: WordThread[] = [];
  /** The position in `all`, by the id of the thread's first comment. */
  readonly #positions = new Map<Id, number>();
  /** The threads whose range has begun, and has no text yet. */
  readonly #waiting = new Set<number>();
  readonly #opened = new Set<number>();
  readonly #closed = new Set<number>();
  #last: Piece | undefined;

  /** `states` is the part that says which comments are replies or resolved, by their last paragraphs. */
  load(root: XmlElement, states: XmlElement | undefined, textOf: (comment: XmlElement) => string): void {
    const stateOf = new Map(
      children(states, 'commentEx').map(({ attributes }) => [attributes.paraId, attributes]),
    );
    const byParagraph = new Map<Id, WordThread>();
    for (const comment of children(root, 'comment')) {
      const { id, author, date = '' } = comment.attributes;
      const paragraph = descendants(comment, 'p').at(-1)?.attributes.paraId;
      const state = stateOf.get(paragraph);
      const parent = state?.paraIdParent ? byParagraph.get(state.paraIdParent) : undefined;
      const thread = parent ?? { resolved: isTrue(state?.done), messages: [] };
      if (!parent) this.#positions.set(id, this.all.push(thread) - 1);
      byParagraph.set(paragraph, thread);
      // A message without an author would count as the user's own.
      thread.messages.push({
        author: author || 'Unknown',
        text: textOf(comment),
        time: Date.parse(date) || undefined,
      });
    }
  }

  begin(id: Id): void {
    const thread = this.#positions.get(id);
    if (thread !== undefined && !this.#opened.has(thread)) this.#waiting.add(thread);
  }

  /** Call it for every piece, in the order of the text. */
  see(piece: Piece): void {
    if (isBlank(piece)) return;
    this.#last = piece;
    for (const thread of this.#waiting) this.#open(thread, piece);
  }

  /** A comment on a point, or on text that is not kept, goes on the text before it. */
  end(id: Id): void {
    const thread = this.#positions.get(id);
    if (thread === undefined || this.#closed.has(thread)) return;
    if (!this.#last) return void this.#waiting.add(thread);
    if (!this.#opened.has(thread)) this.#open(thread, this.#last);
    (this.#last.closes ??= []).push(thread);
    this.#closed.add(thread);
  }

  #open(thread: number, piece: Piece): void {
    (piece.opens ??= []).push(thread);
    this.#waiting.delete(thread);
    this.#opened.add(thread);
  }
}

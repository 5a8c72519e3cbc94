import { excerpt } from '$lib/base/text';
import { writeComment, type Comment } from '../text/blocks';
import { children, descendants, isTrue, type XmlElement } from '../xml';

const ANCHOR_LENGTH = 160;

type Id = string | undefined;

/** A document's comments. It gathers the text that each is about as the document is read. */
export class Comments {
  readonly #unwritten = new Map<Id, Comment>();
  /** The comments whose range is open and whose anchor is not yet full. */
  readonly #gathering = new Set<Comment>();

  /** `threads` is the part that says which comments are replies or resolved, by their last paragraphs. */
  load(root: XmlElement, threads: XmlElement | undefined, write: (comment: XmlElement) => string): void {
    const states = new Map(
      children(threads, 'commentEx').map(({ attributes }) => [attributes.paraId, attributes]),
    );
    for (const comment of children(root, 'comment')) {
      const state = states.get(descendants(comment, 'p').at(-1)?.attributes.paraId);
      this.#unwritten.set(comment.attributes.id, {
        author: comment.attributes.author,
        markdown: write(comment),
        reply: state?.paraIdParent !== undefined,
        resolved: isTrue(state?.done),
      });
    }
  }

  beginRange(id: Id): void {
    const comment = this.#unwritten.get(id);
    if (comment) this.#gathering.add(comment);
  }

  endRange(id: Id): void {
    const comment = this.#unwritten.get(id);
    if (comment) this.#gathering.delete(comment);
  }

  gather(text: string): void {
    if (!text) return;
    for (const comment of this.#gathering) {
      comment.anchor = (comment.anchor ?? '') + text;
      if (comment.anchor.length > 2 * ANCHOR_LENGTH) this.#gathering.delete(comment);
    }
  }

  /** A comment's Markdown, the first time that it is asked for. */
  take(id: Id): string {
    const comment = this.#unwritten.get(id);
    this.endRange(id);
    this.#unwritten.delete(id);
    return comment ? writeComment({ ...comment, anchor: excerpt(comment.anchor ?? '', ANCHOR_LENGTH) }) : '';
  }

  /** The comments that nothing in the document refers to. */
  takeRest(): string[] {
    return [...this.#unwritten.keys()].map((id) => this.take(id));
  }
}

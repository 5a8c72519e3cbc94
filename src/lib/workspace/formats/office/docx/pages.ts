import type { Block } from '../text/blocks';

/** A break that the author put in, or Word's record of where a page began when it last laid out the document. */
export type PageBreak = 'explicit' | 'rendered';

/** A block of a Word document. One that page breaks fall in also has the pieces that they cut it into. */
export interface Flow extends Block {
  pieces?: (Block | PageBreak)[];
}

/** Deals blocks out to pages. */
export class Pages {
  readonly all: Block[][] = [[]];
  #afterExplicitBreak = false;

  add(flow: Flow): void {
    for (const piece of flow.pieces ?? [flow]) {
      if (typeof piece === 'string') this.addBreak(piece);
      else if (piece.markdown) {
        this.addAside(piece);
        this.#afterExplicitBreak = false;
      }
    }
  }

  /** Word usually records a page that an explicit break began as well, and that is still one page. */
  addBreak(kind: PageBreak): void {
    if (kind === 'explicit' || !this.#afterExplicitBreak) this.all.push([]);
    this.#afterExplicitBreak = kind === 'explicit';
  }

  /** Adds what is on the page but not in its flow of text, such as a header. */
  addAside(block: Block): void {
    this.all.at(-1)?.push(block);
  }
}

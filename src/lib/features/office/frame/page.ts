import { element, paragraphsIn, textOf } from './dom';

/** Draws a page on its paper, and returns the function that frees what the drawing holds. */
export type Draw = (paper: HTMLElement) => () => void;

export interface PageSource {
  /** In CSS pixels, at 100%. */
  width: number;
  height: number;
  /** What is on the paper. A function is called only while the page is near the screen. */
  content: HTMLElement | Draw;
  /** Comments or speaker notes. They appear under the paper, and are not zoomed. */
  notes: { heading: string; text: string }[];
}

/** One page of a document, or one slide. */
export class Page {
  readonly element: HTMLElement;
  readonly #paper = element('div', 'paper');
  #dispose: (() => void) | undefined;
  #paragraphs: string[] | undefined;

  constructor(
    readonly number: number,
    readonly source: PageSource,
  ) {
    const { width, height, content, notes } = source;
    const asides = notes.map(({ heading, text }) =>
      element('aside', 'note', element('div', 'note-heading', heading), element('div', '', text)),
    );
    this.element = element('div', 'page', this.#paper, ...asides);
    this.element.dataset.page = String(number);
    this.element.style.cssText = `--width: ${width}px; --height: ${height}px`;
    if (typeof content !== 'function') this.#paper.append(content);
  }

  get isDrawn(): boolean {
    return this.#paper.hasChildNodes();
  }

  draw(): void {
    const { content } = this.source;
    if (this.isDrawn || typeof content !== 'function') return;
    this.#dispose = content(this.#paper);
  }

  erase(): void {
    if (!this.#dispose) return;
    this.#dispose();
    this.#dispose = undefined;
    this.#paper.replaceChildren();
  }

  /** The text of each paragraph, with those of the notes. A page that is not drawn is drawn for a moment. */
  get paragraphs(): string[] {
    if (this.#paragraphs) return this.#paragraphs;
    const { isDrawn } = this;
    this.draw();
    this.#paragraphs = paragraphsIn(this.element).map(textOf);
    if (!isDrawn) this.erase();
    return this.#paragraphs;
  }
}

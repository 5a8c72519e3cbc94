/**
 * docx-preview starts a page only where the author asked for one, and lets a page grow to any length. This file breaks
 * those long pages into real ones: where Word recorded its own, or else where a page is full.
 */
import { all, element } from '../dom';
import { blocksOf, isBlank, type Block } from './blocks';
import type { TabStop } from './model';
import type { Sections } from './sections';
import { alignTabs } from './tabs';

/** Word's default, for a file that states no page size or margins. */
const LETTER = { width: '612pt', minHeight: '792pt' };

export class Paginator {
  /** A hidden place in which a page is laid out while it is filled. */
  readonly #bench = document.body.appendChild(element('div', 'bench'));
  readonly #footnotes = new Map<HTMLElement, HTMLElement>();
  #hasBegun = false;

  constructor(
    private readonly sections: Sections,
    private readonly tabStops: TabStop[][],
    private readonly hasRecordedPages: boolean,
  ) {}

  /** Breaks one of the library's pages. Each page that it gives is still on the bench, where it can be measured. */
  *pagesOf(long: HTMLElement): Generator<HTMLElement> {
    if (this.sections.take(long)) return;
    this.#takeFootnotes(long);
    const blocks = blocksOf(long);
    // Word also records the page that the author's own break began, perhaps after some empty lines.
    const first = blocks.find(({ nodes, startsPage }) => startsPage || !nodes.every(isBlank));
    if (first && this.#hasBegun) first.startsPage = false;
    for (let at = 0; at < blocks.length;) {
      const { template = long, printedNumber } = this.sections.nextPage();
      this.#hasBegun = true;
      const page = this.#newPage(template);
      at = this.#fill(page, blocks, at);
      for (const field of all(page, '.page-number')) field.textContent = printedNumber;
      yield page;
    }
  }

  /** The library lists the footnotes of each of its pages in the order of their marks. */
  #takeFootnotes(long: HTMLElement): void {
    const marks = all(long, 'article .footnote-mark sup');
    const list = marks.length > 0 ? long.querySelector(':scope > ol') : null;
    list?.remove();
    marks.forEach((mark, index) => {
      const note = list?.children[index];
      if (note instanceof HTMLLIElement) this.#footnotes.set(mark, note);
    });
  }

  #newPage(template: HTMLElement): HTMLElement {
    const page = template.cloneNode() as HTMLElement;
    page.style.width ||= LETTER.width;
    page.style.minHeight ||= LETTER.minHeight;
    const copyOf = (tag: string): Node[] =>
      all(template, `:scope > ${tag}`).map((part) => part.cloneNode(true));
    page.append(...copyOf('header'), element('ol', 'footnotes'), ...copyOf('footer'));
    this.#bench.replaceChildren(page);
    alignTabs(page, this.tabStops);
    return page;
  }

  /** Adds blocks from `start` until the page is full, and returns the index of the first that is left. */
  #fill(page: HTMLElement, blocks: Block[], start: number): number {
    const height = page.offsetHeight;
    const footnotes = page.querySelector(':scope > .footnotes') as HTMLElement;
    const copies = new Map<HTMLElement, HTMLElement>();
    const notesOf = ({ nodes }: Block): HTMLElement[] =>
      nodes.flatMap((node) => all(node, 'sup')).flatMap((mark) => this.#footnotes.get(mark) ?? []);

    let end = start;
    for (let block = blocks[end]; block; block = blocks[++end]) {
      if (block.startsPage && end > start) return end;
      const parent = block.parents.reduce((outer: HTMLElement, original) => {
        if (!copies.has(original)) {
          copies.set(original, emptyCopy(original));
          outer.insertBefore(copies.get(original) as Node, outer === page ? footnotes : null);
        }
        return copies.get(original) as HTMLElement;
      }, page);
      parent.append(...block.nodes);
      footnotes.append(...notesOf(block));
      for (const node of block.nodes) alignTabs(node, this.tabStops);
      if (this.hasRecordedPages) continue;
      const isLastLine =
        end === blocks.length - 1 && block.nodes.every((node) => node.matches('p') && isBlank(node));
      // A block that is taller than a page gets a longer page, and a page break alone starts no further one.
      if (page.offsetHeight > height + 1 && end > start && !isLastLine) break;
    }
    if (end === blocks.length) return end;

    let kept = end;
    while (kept > start && blocks[kept - 1]?.nodes[0]?.matches('.keep-next')) kept--;
    if (kept === start) kept = end;
    for (const block of blocks.slice(kept, end + 1))
      for (const node of [...block.nodes, ...notesOf(block)]) node.remove();
    for (const copy of copies.values()) if (copy.matches('table:not(:has(tr))')) copy.remove();
    return kept;
  }
}

function emptyCopy(parent: HTMLElement): HTMLElement {
  const copy = parent.cloneNode() as HTMLElement;
  copy.append(...all(parent, ':scope > colgroup').map((columns) => columns.cloneNode(true)));
  return copy;
}

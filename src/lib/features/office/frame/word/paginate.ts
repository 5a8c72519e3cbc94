/**
 * docx-preview starts a page only where the file says so, and lets a page grow to any length. This file breaks those
 * long pages into real ones, between paragraphs and between the rows of tables. It measures only the page being filled.
 */
import { all, element } from '../dom';
import type { TabStop } from './model';
import { alignTabs } from './tabs';

/** What moves to the next page as a whole: a paragraph, or rows of a table that share a merged cell. */
interface Block {
  nodes: HTMLElement[];
  /** The elements that it was in, from the outermost. Each page gets a copy of them. */
  parents: HTMLElement[];
}

/** Word's default, for a file that states no page size or margins. */
const LETTER = { width: '612pt', minHeight: '792pt' };

export class Paginator {
  /** A hidden place in which a page is laid out while it is filled. */
  readonly #bench = document.body.appendChild(element('div', 'bench'));
  readonly #footnotes = new Map<HTMLElement, HTMLElement>();
  /** The empty page that holds the header and footer for the next page. See sections.ts. */
  #titlePage: HTMLElement | undefined;

  constructor(private readonly tabStops: TabStop[][]) {}

  /** Breaks one of the library's pages. Each page that it gives is still on the bench, where it can be measured. */
  *pagesOf(section: HTMLElement): Generator<HTMLElement> {
    if (section.querySelector('.title-page')) return void (this.#titlePage = section);
    this.#takeFootnotes(section);
    const blocks = blocksOf(section);
    for (let at = 0; at < blocks.length;) {
      const page = this.#newPage(this.#titlePage ?? section);
      this.#titlePage = undefined;
      at = this.#fill(page, blocks, at);
      yield page;
    }
  }

  /** The library numbers footnotes afresh on each of its pages, and lists them in the order of their marks. */
  #takeFootnotes(section: HTMLElement): void {
    const marks = all(section, 'article .footnote-mark sup');
    const list = marks.length > 0 ? section.querySelector(':scope > ol') : null;
    list?.remove();
    marks.forEach((mark, index) => {
      const note = list?.children[index];
      if (!(note instanceof HTMLLIElement)) return;
      note.value = this.#footnotes.size + 1;
      mark.textContent = String(note.value);
      this.#footnotes.set(mark, note);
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
      // A block that is taller than a page gets a longer page, and a page break alone starts no further one.
      if (page.offsetHeight > height + 1 && end > start && !(end === blocks.length - 1 && isBlank(block)))
        break;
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

/** The library puts the text in `article` elements, and the endnotes in a list after them. */
function blocksOf(section: HTMLElement): Block[] {
  return all(section, ':scope > :is(article, ol)').flatMap((flow) =>
    all(flow, ':scope > *').flatMap((node, index): Block[] => {
      if (node instanceof HTMLLIElement) node.value = index + 1;
      if (!(node instanceof HTMLTableElement)) return [{ nodes: [node], parents: [flow] }];
      return rowGroups(node).map((nodes) => ({ nodes, parents: [flow, node] }));
    }),
  );
}

function rowGroups(table: HTMLTableElement): HTMLElement[][] {
  const groups: HTMLElement[][] = [];
  let mergedUntil = 0;
  [...table.rows].forEach((row, index) => {
    if (index < mergedUntil) groups.at(-1)?.push(row);
    else groups.push([row]);
    for (const { rowSpan } of row.cells) mergedUntil = Math.max(mergedUntil, index + rowSpan);
  });
  return groups;
}

function emptyCopy(parent: HTMLElement): HTMLElement {
  const copy = parent.cloneNode() as HTMLElement;
  copy.append(...all(parent, ':scope > colgroup').map((columns) => columns.cloneNode(true)));
  return copy;
}

function isBlank({ nodes }: Block): boolean {
  return nodes.every(
    (node) => node.matches('p') && !node.textContent.trim() && !node.querySelector('img, svg'),
  );
}

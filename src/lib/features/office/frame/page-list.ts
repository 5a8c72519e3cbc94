import type { FromFrame } from '../protocol';
import { element } from './dom';
import { Page, type PageSource } from './page';

/** The space around pages, in pixels. viewer.css has it too. */
const GAP = 12;
const MIN_SCALE = 0.1;
const MAX_SCALE = 8;
/** A page that fits a wide window is not made larger than this, since its lines would be hard to read. */
const MAX_PAGE_FIT = 1.5;

export interface PageListOptions {
  /** A slide fits if all of it is on screen, and a page if its width is. */
  slides: boolean;
  report(view: Extract<FromFrame, { kind: 'view' }>): void;
}

/** The scrolling column of pages. It keeps track of the zoom and of the present page. */
export class PageList {
  readonly pages: Page[] = [];
  readonly scroller = element('main');
  /** The pages that are on screen or near it. */
  readonly near = new Set<Page>();
  onnear: (() => void) | undefined;
  readonly #observer: IntersectionObserver;
  #current = 1;
  #zoom: number | 'fit' = 'fit';
  #fit = 1;
  #widest = 0;
  /** A page that was asked for before it was laid out. */
  #wanted: number | undefined;
  /** Where the list last scrolled to by itself. Only the user's scrolling changes the present page. */
  #placedAt = 0;
  /** How far into the present page the top of the screen is, as a share of its height. */
  #depth = 0;
  /** The size that the zoom was last fitted to. A change of size can scroll the list too. */
  #size = '';

  constructor(private readonly options: PageListOptions) {
    const { scroller } = this;
    scroller.tabIndex = 0;
    scroller.classList.toggle('slides', options.slides);
    document.body.append(scroller);
    this.#observer = new IntersectionObserver((entries) => this.#onIntersect(entries), {
      root: scroller,
      rootMargin: '100% 1000%',
    });
    new ResizeObserver(() => this.zoomTo(this.#zoom)).observe(scroller);
    scroller.addEventListener('scroll', () => this.#onScroll());
  }

  get current(): Page | undefined {
    return this.pages[this.#current - 1];
  }

  get scale(): number {
    return this.#zoom === 'fit' ? this.#fit : this.#zoom;
  }

  pageOf(node: Node): Page | undefined {
    const parent = node instanceof Element ? node : node.parentElement;
    return this.pages[Number(parent?.closest<HTMLElement>('main > .page')?.dataset.page) - 1];
  }

  add(source: PageSource): void {
    const page = new Page(this.pages.length + 1, source);
    this.pages.push(page);
    this.scroller.append(page.element);
    this.#observer.observe(page.element);
    if (source.width > this.#widest) {
      this.#widest = source.width;
      this.zoomTo(this.#zoom);
    }
    if (page.number === 1) this.setCurrent(1);
    else this.#report();
  }

  /** Call it once the last page has been added. */
  finish(): void {
    const wanted = this.#wanted;
    if (wanted !== undefined) this.goTo(Math.min(wanted, this.pages.length));
  }

  goTo(number: number): void {
    this.#wanted = number > this.pages.length ? number : undefined;
    const page = this.pages[Math.max(1, Math.min(number, this.pages.length)) - 1];
    if (page) this.#place(page.element.offsetTop - GAP, page.number);
  }

  /** Brings something that is on a page into view. */
  reveal(page: Page, target: Range | Element): void {
    const { scroller } = this;
    this.#wanted = undefined;
    // A page that is far from the screen has no layout until it is asked for.
    page.element.classList.add('revealed');
    const { top, bottom, left, right } = target.getBoundingClientRect();
    page.element.classList.remove('revealed');
    if (left < 0 || right > scroller.clientWidth) scroller.scrollLeft += left - scroller.clientWidth / 3;
    const isInView = top >= 0 && bottom <= scroller.clientHeight;
    this.#place(scroller.scrollTop + (isInView ? 0 : top - scroller.clientHeight / 3), page.number);
  }

  /** Keeps the place at the top of the screen, and the middle of the width. */
  zoomTo(zoom: number | 'fit'): void {
    const { scroller, current } = this;
    this.#zoom = zoom === 'fit' ? zoom : clamp(zoom);
    if (!current || scroller.clientWidth === 0) return;
    const box = current.element;
    const across = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
    const most = this.options.slides
      ? (scroller.clientHeight - 2 * GAP) / current.source.height
      : MAX_PAGE_FIT;
    this.#fit = clamp(Math.min((scroller.clientWidth - 2 * GAP) / this.#widest, most));
    scroller.style.setProperty('--scale', String(this.scale));
    scroller.scrollLeft = across * scroller.scrollWidth - scroller.clientWidth / 2;
    scroller.scrollTop = box.offsetTop - GAP + this.#depth * box.offsetHeight;
    this.#placedAt = scroller.scrollTop;
    this.#size = sizeOf(scroller);
    this.#report();
  }

  setCurrent(number: number): void {
    this.current?.element.classList.remove('current');
    this.#current = number;
    this.#noteDepth();
    this.current?.element.classList.add('current');
    this.#report();
  }

  #report(): void {
    this.options.report({
      kind: 'view',
      page: this.#current,
      pages: this.pages.length,
      wanted: this.#wanted,
      zoom: this.#zoom,
      fit: this.#fit,
    });
  }

  #place(top: number, page: number): void {
    this.scroller.scrollTop = top;
    this.#placedAt = this.scroller.scrollTop;
    this.setCurrent(page);
  }

  /** The present page is the one under a line that moves down the screen, so that the first and last can both have a turn. */
  #onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (scrollTop === this.#placedAt || sizeOf(this.scroller) !== this.#size) return;
    this.#placedAt = NaN;
    this.#wanted = undefined;
    const line = scrollTop + (clientHeight * scrollTop) / (scrollHeight - clientHeight || 1);
    const number = this.pages.findLast(({ element }) => element.offsetTop - GAP <= line)?.number ?? 1;
    if (number === this.#current) this.#noteDepth();
    else this.setCurrent(number);
  }

  #noteDepth(): void {
    const box = this.current?.element;
    const isShown = box && this.scroller.clientHeight > 0;
    this.#depth = isShown ? (this.scroller.scrollTop + GAP - box.offsetTop) / box.offsetHeight : 0;
  }

  #onIntersect(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      const page = this.pageOf(target);
      if (!page) continue;
      if (isIntersecting) {
        this.near.add(page);
        page.draw();
      } else {
        this.near.delete(page);
        if (!getSelection()?.containsNode(target, true)) page.erase();
      }
    }
    this.onnear?.();
  }
}

function sizeOf({ offsetWidth, offsetHeight }: HTMLElement): string {
  return `${offsetWidth}×${offsetHeight}`;
}

function clamp(scale: number): number {
  return Math.max(MIN_SCALE, Math.min(scale, MAX_SCALE));
}

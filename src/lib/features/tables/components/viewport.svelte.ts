import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { MediaQuery } from 'svelte/reactivity';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import type { Remembered } from '../grid/remembered';
import { ScrollScale } from '../grid/scroll-scale';
import { clamp } from '../grid/selection';
import type { Outline } from '../table-service';
import { HEADER, type Position } from '../view/position';
import { fittedWidths, MAX_WIDTH, MIN_WIDTH } from './column-widths';

/** The same condition as the `touch:` variant. */
const touch = new MediaQuery('(max-width: 767px), (pointer: coarse)');
/** These are drawn beyond each edge, so that a scroll shows no gap. */
const SPARE_ROWS = 8;
const SPARE_PIXELS = 200;
const FILTER_ICON_WIDTH = 14;

/** Where the grid's rows and columns lie, and which of them are on screen. All lengths are in pixels. */
export class Viewport {
  width = $state(0);
  height = $state(0);
  /** How far the content is scrolled. */
  top = $state(0);
  left = $state(0);
  /** The element's own `scrollTop`, which differs from `top` in a table that is too tall for the browser. */
  #position = $state(0);
  #widths: Remembered['widths'];
  #element: HTMLElement | undefined;

  readonly rowHeight: number;
  /** The width of the row numbers. */
  readonly gutter: number;
  /** The left edge of each column, and then the right edge of the last. */
  readonly edges: number[];
  readonly scale: ScrollScale;
  /** The positions to draw. */
  readonly drawn: CellRange;

  constructor(
    private readonly outline: () => Outline | undefined,
    private readonly memory: Remembered,
  ) {
    this.#widths = $state.raw(memory.widths);
    const {
      columns = [],
      rowCount = 0,
      totalRows = 0,
      firstRow = 0,
    } = $derived(outline() ?? ({} as Partial<Outline>));
    this.rowHeight = $derived(touch.current ? 44 : 28);
    this.gutter = $derived(Math.max(44, String(firstRow + totalRows).length * 8 + 18));
    const filters = $derived(outline()?.settings.filters ?? {});
    const fitted = $derived(
      fittedWidths(columns, (at) => this.rowHeight + (filters[at] ? FILTER_ICON_WIDTH : 0)),
    );
    this.edges = $derived.by(() => {
      let edge = this.gutter;
      return [edge, ...fitted.map((width, column) => (edge += this.#widths[this.#keyOf(column)] ?? width))];
    });
    this.scale = $derived(new ScrollScale((rowCount + 1) * this.rowHeight, this.height));
    this.drawn = $derived({
      top: Math.max(0, Math.floor(this.top / this.rowHeight) - SPARE_ROWS),
      left: this.#columnAt(this.left - SPARE_PIXELS),
      bottom: Math.min(rowCount - 1, Math.floor((this.top + this.height) / this.rowHeight) + SPARE_ROWS),
      right: this.#columnAt(this.left + this.width + SPARE_PIXELS),
    });
  }

  get pageRows(): number {
    return Math.max(1, Math.floor(this.height / this.rowHeight) - 2);
  }

  /** Where a position's row starts, in the scrolled element. The header stays at the top. */
  rowTop(row: number): number {
    return row === HEADER ? this.#position : (row + 1) * this.rowHeight + this.#position - this.top;
  }

  columnLeft(column: number): number {
    return this.edges[column] ?? 0;
  }

  columnWidth(column: number): number {
    return this.columnLeft(column + 1) - this.columnLeft(column);
  }

  /** Without a width, the column fits its content again. */
  resize(column: number, width?: number): void {
    const key = this.#keyOf(column);
    this.#widths = {
      ...this.#widths,
      [key]: width === undefined ? width : clamp(width, MIN_WIDTH, MAX_WIDTH),
    };
    this.memory.widths = this.#widths;
  }

  /** A point of the window, measured from the corner of what is on screen. */
  pointOf({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    // A press can arrive before the event of the scroll that came just before it.
    this.#readScroll();
    const box = this.#element?.getBoundingClientRect();
    return { x: clientX - (box?.left ?? 0), y: clientY - (box?.top ?? 0) };
  }

  /** The cell at such a point, as if the header and the row numbers did not cover any. */
  positionAt({ x, y }: { x: number; y: number }): Position {
    return { row: Math.floor((this.top + y) / this.rowHeight) - 1, column: this.#columnAt(this.left + x) };
  }

  /** Scrolls as little as brings a cell into view. A coordinate of Infinity is left as it is. */
  reveal({ row, column }: Position): void {
    const { rowHeight, top, left } = this;
    const showsRow = row > HEADER && row < Infinity;
    this.scrollTo({
      top: showsRow ? Math.min(row * rowHeight, Math.max(top, (row + 2) * rowHeight - this.height)) : top,
      left:
        column < Infinity
          ? Math.min(
              this.columnLeft(column) - this.gutter,
              Math.max(left, this.columnLeft(column + 1) - this.width),
            )
          : left,
    });
  }

  scrollTo({ top = this.top, left = this.left }: { top?: number; left?: number }): void {
    const element = this.#element;
    if (!element) return;
    const offset = clamp(top, 0, this.scale.maxOffset);
    element.scrollTo(left, this.scale.positionOf(offset));
    this.#position = element.scrollTop;
    this.#moveTo(this.scale.isScaled ? offset : element.scrollTop, element.scrollLeft);
  }

  /** Follows the scrolling of an element, starting from where the user last left this table. */
  attach(element: HTMLElement, isComplete: () => boolean): void {
    this.#element = element;
    let start: Pick<Remembered, 'top' | 'left'> | undefined = { ...this.memory };
    $effect(() => {
      // A change of the content's height changes what each scroll position stands for.
      const { scale, height } = this;
      const returns = start && height > 0 && isComplete() && untrack(() => this.top === 0 && this.left === 0);
      if (returns || scale.isScaled) untrack(() => this.scrollTo(returns && start ? start : {}));
      if (height > 0 && isComplete()) start = undefined;
    });
    $effect(() => on(element, 'scroll', () => this.#readScroll()));
    // Small steps let the scroll bar run ahead of the content, so it is put right afterwards.
    $effect(() => on(element, 'scrollend', () => this.scale.isScaled && this.scrollTo({})));
  }

  #readScroll(): void {
    const { scrollTop = 0, scrollLeft = 0 } = this.#element ?? {};
    const top = this.scale.offsetAfter({ offset: this.top, position: this.#position }, scrollTop);
    this.#position = scrollTop;
    this.#moveTo(top, scrollLeft);
  }

  #moveTo(top: number, left: number): void {
    Object.assign(this, { top, left });
    Object.assign(this.memory, { top, left });
  }

  #keyOf(column: number): string {
    return `${column} ${this.outline()?.columns[column]?.name}`;
  }

  #columnAt(x: number): number {
    const last = this.edges.length - 2;
    return clamp(
      this.edges.findLastIndex((edge) => edge <= x),
      0,
      last,
    );
  }
}

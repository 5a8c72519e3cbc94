import { clamp } from './selection';

/** Browsers cut off an element that is much taller than this, and place things in it less exactly. */
export const MAX_SCROLL_HEIGHT = 8_000_000;
/** At each end, scrolling is not scaled, so that the first and the last rows are reached smoothly. */
const UNSCALED_END = 20_000;
/** A wheel, a key or a finger scrolls by less than this at once, and the scroll bar's thumb by more. */
const MAX_STEP = 2000;

/**
 * Relates an offset in the content to the position of the scroll bar. They are the same unless the content is too tall
 * for the browser, in which case the scrolled element is shorter than the content.
 */
export class ScrollScale {
  readonly scrollHeight: number;
  readonly maxOffset: number;
  readonly #maxPosition: number;

  constructor(contentHeight: number, viewHeight: number) {
    this.scrollHeight = Math.min(contentHeight, MAX_SCROLL_HEIGHT);
    this.maxOffset = Math.max(0, contentHeight - viewHeight);
    this.#maxPosition = Math.max(0, this.scrollHeight - viewHeight);
  }

  get isScaled(): boolean {
    return this.maxOffset > this.#maxPosition;
  }

  positionOf(offset: number): number {
    return this.isScaled ? stretch(offset, this.maxOffset, this.#maxPosition) : offset;
  }

  /** The offset after a scroll. A small one moves the content by as much as the scroll bar, so that no row is skipped. */
  offsetAfter(before: { offset: number; position: number }, position: number): number {
    if (!this.isScaled) return position;
    const step = position - before.position;
    const isAtEnd = position < 1 || position > this.#maxPosition - 1;
    return Math.abs(step) < MAX_STEP && !isAtEnd
      ? clamp(before.offset + step, 0, this.maxOffset)
      : stretch(position, this.#maxPosition, this.maxOffset);
  }
}

function stretch(value: number, from: number, to: number): number {
  if (value <= UNSCALED_END) return value;
  if (value >= from - UNSCALED_END) return to - (from - value);
  return UNSCALED_END + ((value - UNSCALED_END) * (to - 2 * UNSCALED_END)) / (from - 2 * UNSCALED_END);
}

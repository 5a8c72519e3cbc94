import { on } from 'svelte/events';

/** A point in the window, in CSS pixels. */
export interface Point {
  x: number;
  y: number;
}

/** One notch of a mouse wheel reports 100 pixels or more, and a trackpad reports a few at a time. */
const MAX_WHEEL_PIXELS = 25;
const LINE_PIXELS = 16;

/**
 * Scrolls an element when it is dragged, and reports the wheel and a pinch as a factor to zoom by around a point.
 * The element needs `touch-action: none`. Returns the function that stops listening.
 */
export function panAndZoom(element: HTMLElement, onzoom: (factor: number, point: Point) => void): () => void {
  const pointers = new Map<number, Point>();

  function press(event: PointerEvent): void {
    const { left, top } = element.getBoundingClientRect();
    const onScrollbar = event.x - left > element.clientWidth || event.y - top > element.clientHeight;
    if (event.button !== 0 || onScrollbar) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.x, y: event.y });
  }

  function move({ pointerId, x, y }: PointerEvent): void {
    const from = pointers.get(pointerId);
    if (!from) return;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(pointerId, { x, y });
    if (!other) return element.scrollBy(from.x - x, from.y - y);
    // Each event moves one finger, so zooming around the other keeps the picture under both.
    const factor = Math.hypot(x - other.x, y - other.y) / Math.hypot(from.x - other.x, from.y - other.y);
    if (Number.isFinite(factor) && factor > 0) onzoom(factor, other);
  }

  function wheel(event: WheelEvent): void {
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
    const bounded = Math.max(-MAX_WHEEL_PIXELS, Math.min(MAX_WHEEL_PIXELS, pixels));
    onzoom(Math.exp(-bounded / 100), event);
  }

  const stops = [
    on(element, 'pointerdown', press),
    on(element, 'pointermove', move),
    on(element, 'lostpointercapture', ({ pointerId }) => pointers.delete(pointerId)),
    on(element, 'wheel', wheel, { passive: false }),
  ];
  return () => stops.forEach((stop) => stop());
}

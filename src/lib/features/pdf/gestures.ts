import { TouchManager } from './pdfjs';

export type Point = [x: number, y: number];

/** A mouse wheel moves about 100 pixels a notch, and a touchpad's pinch only a few, so large steps are cut down. */
const MAX_WHEEL_PIXELS = 20;
const PIXELS_TO_DOUBLE = 70;

/** Reports a pinch or Ctrl+wheel as a factor, with the point of the element that should stay where it is. */
export function onZoomGesture(
  element: HTMLElement,
  signal: AbortSignal,
  zoomBy: (factor: number, origin: Point) => void,
): void {
  function zoomAt(factor: number, [x, y]: Point): void {
    const { left, top } = element.getBoundingClientRect();
    zoomBy(factor, [x - left, y - top]);
  }

  function onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = Math.max(-MAX_WHEEL_PIXELS, Math.min(MAX_WHEEL_PIXELS, event.deltaY));
    zoomAt(2 ** (-pixels / PIXELS_TO_DOUBLE), [event.clientX, event.clientY]);
  }

  element.addEventListener('wheel', onWheel, { passive: false, signal });
  new TouchManager({
    container: element,
    signal,
    onPinching: (origin: Point, before: number, now: number) => zoomAt(now / before, origin),
    onPanning: (x: number, y: number) => element.scrollBy(-x, -y),
  });
}

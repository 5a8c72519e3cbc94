export type PageWidth = 'fill' | 'phone' | 'desktop';

const PHONE_PIXELS = 390;
const DESKTOP_PIXELS = 1280;

/** The width in CSS pixels at which a page is laid out, and the scale at which that fits in `room` pixels. */
export function fitPage(choice: PageWidth, room: number): { width: number; scale: number } {
  const width = { fill: room, phone: PHONE_PIXELS, desktop: Math.max(DESKTOP_PIXELS, room) }[choice];
  // A hidden pane has no room, and its page is left as it is.
  return { width, scale: room > 0 ? Math.min(1, room / width) : 1 };
}

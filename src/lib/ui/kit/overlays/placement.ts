export interface Placement {
  side: 'top' | 'bottom';
  align: 'start' | 'end';
}

const GAP = 4;
const MARGIN = 8;

/** Puts a fixed panel beside its anchor, flipping and shifting it to stay in the window. */
export function place(panel: HTMLElement, anchor: Element, { side, align }: Placement): void {
  const box = anchor.getBoundingClientRect();
  const room = { top: box.top - GAP - MARGIN, bottom: innerHeight - box.bottom - GAP - MARGIN };
  const roomier = room.top > room.bottom ? 'top' : 'bottom';
  const chosen = panel.scrollHeight <= room[side] ? side : roomier;
  const left = align === 'start' ? box.left : box.right - panel.offsetWidth;

  Object.assign(panel.style, {
    left: `${Math.max(MARGIN, Math.min(left, innerWidth - panel.offsetWidth - MARGIN))}px`,
    top: chosen === 'bottom' ? `${box.bottom + GAP}px` : 'auto',
    bottom: chosen === 'top' ? `${innerHeight - box.top + GAP}px` : 'auto',
    maxHeight: `${room[chosen]}px`,
  });
}

import { all } from '../dom';
import { numberIn } from './marks';
import type { TabStop } from './model';

const PIXELS_PER_POINT = 96 / 72;
/** After a paragraph's own stops, there is one at every half inch. */
const DEFAULT_STOP_PIXELS = 48;
/** The share of the text after a tab that comes before its stop. */
const SHARE_BEFORE: Partial<Record<string, number>> = { center: 0.5, right: 1, end: 1, decimal: 1 };

/** Gives each tab in a block the width that takes the text to its stop. The block must be laid out, and not zoomed. */
export function alignTabs(block: HTMLElement, tabStops: TabStop[][]): void {
  const tabs = all(block, '.tab');
  // Without their widths, the text after a tab is measured before it can wrap.
  for (const tab of tabs) tab.style.width = '0';
  tabs.forEach((tab, index) => {
    const paragraph = tab.closest('p');
    if (!paragraph) return;
    const { left, width } = paragraph.getBoundingClientRect();
    const indent = parseFloat(getComputedStyle(paragraph).marginLeft);
    const at = tab.getBoundingClientRect().left - left + indent;
    const stop = nextStop(tabStops[numberIn(paragraph, 'stops')] ?? [], at, indent);

    const following = new Range();
    following.selectNodeContents(paragraph);
    following.setStartAfter(tab);
    const next = tabs[index + 1];
    if (next && paragraph.contains(next)) following.setEndBefore(next);
    const before = (SHARE_BEFORE[stop.style] ?? 0) * following.getBoundingClientRect().width;
    tab.style.width = `${Math.max(0, Math.min(stop.pixels, indent + width - 1) - at - before)}px`;
    if (stop.leader) tab.dataset.leader = stop.leader;
  });
}

function nextStop(
  stops: TabStop[],
  at: number,
  indent: number,
): Omit<TabStop, 'position'> & { pixels: number } {
  const cleared = new Set(stops.filter(({ style }) => style === 'clear').map(({ position }) => position));
  const own = stops
    .filter(({ position }) => !cleared.has(position))
    .map((stop) => ({ ...stop, pixels: parseFloat(stop.position) * PIXELS_PER_POINT }));
  // A hanging indent is a stop too.
  const [next] = [...own, { style: 'left', pixels: indent }]
    .filter(({ pixels }) => pixels > at + 1)
    .sort((a, b) => a.pixels - b.pixels);
  return (
    next ?? { style: 'left', pixels: (Math.floor((at + 1) / DEFAULT_STOP_PIXELS) + 1) * DEFAULT_STOP_PIXELS }
  );
}

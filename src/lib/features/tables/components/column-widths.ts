import { clamp } from '../grid/selection';
import type { Column } from '../view/layout';

export const MIN_WIDTH = 56;
export const MAX_WIDTH = 2000;
/** The start of a sentence says much, but a part of an id, an address or a formula does not. */
const MAX_PROSE_WIDTH = 320;
const MAX_CODE_WIDTH = 640;
const CODE = /^=|^\S+$/;
const PADDING = 20;
/** Measuring the text of thousands of columns would hold up the page. */
const MEASURED_COLUMNS = 200;

/** The widths of each column's name and texts. They are laid out, since a canvas cannot draw tabular digits. */
function measure(columns: Column[]): number[][] {
  const ruler = document.createElement('div');
  ruler.className = 'table-ruler';
  const lines = columns.map(({ name, widest }) =>
    [name, ...widest].map((text, at) => {
      const line = ruler.appendChild(document.createElement(at === 0 ? 'b' : 'span'));
      line.textContent = text;
      return line;
    }),
  );
  document.body.append(ruler);
  const widths = lines.map((column) => column.map((line) => line.getBoundingClientRect().width));
  ruler.remove();
  return widths;
}

/** For each column, a width that fits its cells, and its name beside the header's icons. */
export function fittedWidths(columns: Column[], iconsWidth: (column: number) => number): number[] {
  const measured = measure(columns.slice(0, MEASURED_COLUMNS));
  return columns.map(({ name, widest }, index) => {
    const texts = [name, ...widest];
    const widths = texts.map((text, at) => {
      const width =
        (measured[index]?.[at] ?? text.length * 9) + (at === 0 ? iconsWidth(index) - PADDING / 4 : 0);
      return clamp(
        Math.ceil(width) + PADDING + 1,
        MIN_WIDTH,
        CODE.test(text) ? MAX_CODE_WIDTH : MAX_PROSE_WIDTH,
      );
    });
    return Math.max(...widths);
  });
}

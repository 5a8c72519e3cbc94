import { area, bounds, height, holds, width, type Box } from './base/geometry';
import { share, sum } from './base/lists';
import { UNMAPPED, type PageContent, type Shape } from './content/types';

/** Pictures that cover less of the page than this are taken for logos and icons. */
const FIGURE_AREA = 0.015;
/** Shapes up to this size, in points, may be bullets or check boxes. */
const MARK_POINTS = 14;
const TICK_POINTS = 6;
/** With this many shapes or lines, a page has a drawing on it whatever they are. */
const MANY = 300;

const isLargePath = (shape: Shape): boolean =>
  shape.kind === 'path' && Math.max(width(shape), height(shape)) > MARK_POINTS;

function hasDrawing(shapes: Shape[], page: Box, text: Box[]): boolean {
  const paths = shapes.filter((shape) => shape.kind === 'path');
  const large = paths.filter(isLargePath);
  if (paths.length > 40 || shapes.length > 10 * MANY) return true;
  if (sum(large, area) > (FIGURE_AREA * area(page)) / 2) return true;
  if (large.length >= 3 && area(bounds(large)) > FIGURE_AREA * area(page)) return true;
  // The bars of a chart differ in length, and unlike the shading of a paragraph they have little text on them.
  const bars = shapes.filter(
    (shape) =>
      shape.kind === 'box' &&
      sum(
        text.filter((word) => holds(shape, word)),
        area,
      ) <
        0.03 * area(shape),
  );
  const sizes = new Set(bars.map((bar) => Math.round(area(bar) / 20)));
  const small = bars.filter((bar) => width(bar) < 0.8 * width(page) && height(bar) < 0.8 * height(page));
  return sizes.size >= 2 && small.length >= 2 && sum(small, area) > (FIGURE_AREA * area(page)) / 4;
}

/** A chart whose lines are all straight is known by the short marks along both of its axes. */
function hasAxes(rules: Box[]): boolean {
  const ticks = rules.filter((rule) => Math.max(width(rule), height(rule)) < TICK_POINTS);
  const across = ticks.filter((tick) => width(tick) > height(tick)).length;
  return Math.min(across, ticks.length - across) >= 4;
}

/** What only a picture of the page can show. `text` and `tables` are the places of its words and its tables. */
export function unreadPart(
  { page, glyphs, shapes, rules }: PageContent,
  text: Box[],
  tables: Box[],
): 'scan' | 'figure' | undefined {
  const pictured =
    sum(
      shapes.filter((shape) => shape.kind === 'image'),
      area,
    ) / area(page);
  if (glyphs.length === 0) return shapes.length > 0 || rules.length > 3 ? 'scan' : undefined;
  // A scan often has a little real text on it, such as a stamped number.
  if (share(glyphs, ({ text }) => text === UNMAPPED) > 0.3 || (pictured > 0.7 && glyphs.length < 80))
    return 'scan';
  const outside = <T extends Box>(boxes: T[]): T[] =>
    boxes.filter((box) => !tables.some((table) => holds(table, box)));
  const drawn =
    outside(rules).length > MANY ||
    hasAxes(outside(rules)) ||
    hasDrawing(
      [...outside(shapes.filter((shape) => !isLargePath(shape))), ...shapes.filter(isLargePath)],
      page,
      text,
    );
  return pictured > FIGURE_AREA || drawn ? 'figure' : undefined;
}

import {
  apply,
  boxAround,
  centreX,
  centreY,
  height,
  width,
  type Box,
  type Matrix,
  type Point,
} from '../base/geometry';
import { pairs } from '../base/lists';
import type { PageContent } from './types';

/** PDF.js gives a path as numbers: a command and then its points. These commands are move, line, two curves and close. */
const POINTS_BY_COMMAND = [1, 1, 3, 2, 0];
const MOVE = 0;
const LINE = 1;
const CLOSE = 4;

/** A filled rectangle up to this thick is a line. */
const RULE_POINTS = 3;
/** A curve up to this size may be the rounded corner of a box. */
const CORNER_POINTS = 14;
/** A path with more lines than this is a drawing, such as a chart of steps, even if none of them is slanted. */
const MAX_SIDES = 12;

interface Subpath {
  points: Point[];
  lines: Box[];
  curves: Box[];
}

function subpathsOf(data: ArrayLike<number>, matrix: Matrix): Subpath[] {
  const subpaths: Subpath[] = [];
  for (let at = 0; at < data.length;) {
    const command = data[at++] ?? CLOSE;
    const points: Point[] = [];
    for (let count = POINTS_BY_COMMAND[command] ?? 0; count > 0; count--)
      points.push(apply(matrix, data[at++] ?? 0, data[at++] ?? 0));
    const current = subpaths.at(-1);
    if (command === MOVE || !current) {
      subpaths.push({ points, lines: [], curves: [] });
      continue;
    }
    if (command === CLOSE) points.push(...current.points.slice(0, 1));
    const segment = boxAround([...current.points.slice(-1), ...points]);
    (command === LINE || command === CLOSE ? current.lines : current.curves).push(segment);
    current.points.push(...points);
  }
  return subpaths.filter(({ points }) => pairs(points).length > 0);
}

const thickness = (box: Box): number => Math.min(width(box), height(box));
const length = (box: Box): number => Math.max(width(box), height(box));
const isStraight = (line: Box): boolean => thickness(line) <= Math.max(0.5, length(line) / 100);

function centreLine(box: Box): Box {
  return width(box) >= height(box)
    ? { ...box, top: centreY(box), bottom: centreY(box) }
    : { ...box, left: centreX(box), right: centreX(box) };
}

function isRectangular({ lines, curves }: Subpath): boolean {
  const rounded = lines.length >= 2 && curves.length <= 8;
  return (
    lines.length <= MAX_SIDES &&
    lines.every(isStraight) &&
    curves.every((curve) => rounded && length(curve) <= CORNER_POINTS)
  );
}

/** The box around a path, and whether the path is just that box. */
export function outlineOf(data: ArrayLike<number>, matrix: Matrix): Box & { isRectangle: boolean } {
  const subpaths = subpathsOf(data, matrix);
  const [{ lines = [], curves = [] } = {}] = subpaths;
  const isRectangle =
    subpaths.length === 1 && curves.length === 0 && lines.length <= 5 && lines.every(isStraight);
  return { ...boxAround(subpaths.flatMap(({ points }) => points)), isRectangle };
}

/** Adds a painted path to a page's rules and shapes. */
export function addPath(
  content: PageContent,
  data: ArrayLike<number>,
  matrix: Matrix,
  stroked: boolean,
  filled: boolean,
): void {
  for (const subpath of subpathsOf(data, matrix)) {
    const box = boxAround(subpath.points);
    if (thickness(box) <= RULE_POINTS && length(box) > 2 * thickness(box))
      content.rules.push(centreLine(box));
    else if (!isRectangular(subpath)) content.shapes.push({ ...box, kind: 'path' });
    else {
      content.shapes.push({ ...box, kind: filled ? 'box' : 'frame' });
      if (stroked) for (const line of subpath.lines) content.rules.push(centreLine(line));
    }
  }
}

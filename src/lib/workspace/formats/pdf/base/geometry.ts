/** A rectangle in points. The y axis points down, so `top` is less than `bottom`. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Point = [x: number, y: number];
export type Matrix = [number, number, number, number, number, number];

export const width = (box: Box): number => box.right - box.left;
export const height = (box: Box): number => box.bottom - box.top;
export const area = (box: Box): number => width(box) * height(box);
export const centreX = (box: Box): number => (box.left + box.right) / 2;
export const centreY = (box: Box): number => (box.top + box.bottom) / 2;

/** How far two boxes overlap from left to right. A negative result is the gap between them. */
export const overlapX = (a: Box, b: Box): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapY = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export function distance(a: Box, b: Box): number {
  return Math.hypot(Math.max(0, -overlapX(a, b)), Math.max(0, -overlapY(a, b)));
}

/** Whether the centre of `inner` lies in `outer`. */
export function holds(outer: Box, inner: Box): boolean {
  const x = centreX(inner);
  const y = centreY(inner);
  return x >= outer.left && x < outer.right && y >= outer.top && y < outer.bottom;
}

/** Whether all of `inner` lies in `outer`, give or take a point. */
export function contains(outer: Box, inner: Box): boolean {
  return (
    holds(outer, inner) &&
    overlapX(outer, inner) > width(inner) - 1 &&
    overlapY(outer, inner) > height(inner) - 1
  );
}

/** The part that two boxes share. If there is none, its width or its height is negative. */
export function intersection(a: Box, b: Box): Box {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

export function bounds(boxes: Box[]): Box {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const box of boxes) {
    all.left = Math.min(all.left, box.left);
    all.top = Math.min(all.top, box.top);
    all.right = Math.max(all.right, box.right);
    all.bottom = Math.max(all.bottom, box.bottom);
  }
  return all;
}

export function boxAround(points: Point[]): Box {
  return bounds(points.map(([x, y]) => ({ left: x, top: y, right: x, bottom: y })));
}

export function apply([a, b, c, d, e, f]: Matrix, x: number, y: number): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** The matrix that applies `inner` and then `outer`. */
export function multiply(outer: Matrix, [a, b, c, d, e, f]: Matrix): Matrix {
  const [p, q, r, s] = outer;
  return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, ...apply(outer, e, f)];
}

export function transformBox(matrix: Matrix, { left, top, right, bottom }: Box): Box {
  return boxAround([left, right].flatMap((x) => [apply(matrix, x, top), apply(matrix, x, bottom)]));
}

/** The rotation after which text that runs at `angle`, in degrees clockwise, runs from left to right. */
export function straighten(angle: number): Matrix {
  const cos = Math.cos((angle * Math.PI) / 180);
  const sin = Math.sin((angle * Math.PI) / 180);
  return [cos, -sin, sin, cos, 0, 0];
}

/** Where a box lies once the page is turned so that text at `angle` is upright. */
export function turn(box: Box, angle: number): Box {
  return angle === 0 ? box : transformBox(straighten(angle), box);
}

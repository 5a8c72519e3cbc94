import { bounds, centreX, centreY, height, holds, turn, width, type Box } from '../base/geometry';
import { groupBy, maxBy, sum } from '../base/lists';
import type { Glyph, Shape } from './types';

/** The largest bullet or check box, in points. */
const SIGN_POINTS = 17;
/** More small shapes than this on one page are the points of a chart. */
const MAX_SIGNS = 400;

function strike(rule: Box, near: Glyph[]): void {
  const crossed = near.filter((glyph) => {
    const rise = (glyph.baseline - rule.top) / glyph.size;
    return rise > 0.14 && rise < 0.48 && centreX(glyph) > rule.left && centreX(glyph) < rule.right;
  });
  // A line that runs on far past the text is part of a drawing.
  const overhang = width(rule) - width(bounds(crossed));
  if (overhang < (4 * sum(crossed, (glyph) => glyph.size)) / crossed.length)
    for (const glyph of crossed) glyph.struck = true;
}

/** Marks the glyphs that have a line drawn through them. */
export function markStrikes(glyphs: Glyph[], rules: Box[]): void {
  for (const [angle, group] of groupBy(glyphs, (glyph) => glyph.angle)) {
    if (angle % 90 !== 0) continue;
    const bandOf = (y: number): number => Math.floor(y / 6);
    const bands = groupBy(group, (glyph) => bandOf(glyph.baseline - 0.3 * glyph.size));
    for (const rule of rules.map((rule) => turn(rule, angle))) {
      if (height(rule) >= width(rule)) continue;
      const band = bandOf(rule.top);
      strike(
        rule,
        [band - 1, band, band + 1].flatMap((key) => bands.get(key) ?? []),
      );
    }
  }
}

/** Adds the underscores that TeX draws as short lines between two letters. */
export function withUnderscores(glyphs: Glyph[], rules: Box[]): Glyph[] {
  const short = groupBy(
    rules.filter((rule) => width(rule) > height(rule) && width(rule) < 12),
    (rule) => Math.round(rule.top),
  );
  if (short.size === 0) return glyphs;
  return glyphs.flatMap((glyph, index) => {
    const next = glyphs[index + 1];
    const gap = next && Math.abs(next.baseline - glyph.baseline) < 0.5 ? next.left - glyph.right : 0;
    if (!next || gap < 0.25 * glyph.size || gap > 0.8 * glyph.size) return [glyph];
    const near = [-1, 0, 1].flatMap((step) => short.get(Math.round(glyph.baseline) + step) ?? []);
    const drawn = near.some((rule) => rule.left > glyph.right - 0.5 && rule.right < next.left + 0.5);
    return drawn
      ? [glyph, { ...glyph, text: '_', left: glyph.right, right: next.left, afterSpace: false }]
      : [glyph];
  });
}

/** The sign for a small drawing, if it is a bullet or a check box. */
function signOf(shape: Shape, small: Shape[], size: number): string | undefined {
  if (shape.kind === 'image' || Math.abs(width(shape) - height(shape)) > 0.1 * width(shape)) return undefined;
  const overlapping = small.filter((other) => holds(shape, other));
  if (overlapping.some((other) => width(other) > width(shape) + 1)) return undefined;
  if (width(shape) < 0.5 * size) return '•';
  if (shape.kind === 'path') return undefined;
  return overlapping.some((other) => other.kind === 'path')
    ? '[x]'
    : shape.kind === 'frame'
      ? '[ ]'
      : undefined;
}

/** Adds the bullets and check boxes that are drawn before a text, as browsers and flattened forms do. */
export function withDrawnSigns(glyphs: Glyph[], shapes: Shape[]): Glyph[] {
  const small = shapes.filter(
    (shape) => width(shape) > 2 && width(shape) < SIGN_POINTS && height(shape) < SIGN_POINTS,
  );
  if (small.length === 0 || small.length > MAX_SIGNS) return glyphs;
  const signs = new Map<Glyph, Glyph>();
  for (const shape of small) {
    const level = glyphs.filter(
      (glyph) => glyph.angle === 0 && glyph.top < centreY(shape) && glyph.baseline > centreY(shape),
    );
    const next = maxBy(
      level.filter((glyph) => glyph.right > shape.left),
      (glyph) => -glyph.left,
    );
    if (!next || next.left < shape.right || next.left - shape.right > 1.5 * next.size) continue;
    const text = signOf(shape, small, next.size);
    const right = Math.min(shape.right, next.left - 0.2 * next.size);
    if (text) signs.set(next, { ...next, text, left: shape.left, right, link: undefined, struck: false });
  }
  return glyphs.flatMap((glyph) => {
    const sign = signs.get(glyph);
    return sign ? [sign, { ...glyph, afterSpace: true }] : [glyph];
  });
}

/** Puts brackets around what stands under the bar of a root sign, and sets the sign on the baseline of that text. */
export function withRoots(glyphs: Glyph[], rules: Box[]): Glyph[] {
  const result = [...glyphs];
  for (const root of glyphs.filter(({ text }) => text === '√')) {
    const startsAtSign = (rule: Box): boolean =>
      width(rule) > height(rule) && Math.abs(rule.left - root.right) < 0.2 * root.size;
    const bar = maxBy(rules.filter(startsAtSign), (rule) => -Math.abs(rule.top - root.top));
    if (!bar || Math.abs(bar.top - root.top) > 1.5 * root.size) continue;
    const under = result.filter(
      (glyph) => glyph !== root && holds({ ...bar, bottom: bar.top + 1.2 * root.size }, glyph),
    );
    const [first, last] = [under[0], under.at(-1)];
    if (!first || !last) continue;
    result.splice(result.indexOf(root), 1);
    result.splice(result.indexOf(first), 0, { ...first, text: '√(', left: root.left, right: first.left });
    result.splice(result.indexOf(last) + 1, 0, {
      ...first,
      text: ')',
      left: last.right,
      right: bar.right,
      afterSpace: false,
    });
  }
  return result;
}

import { bounds, centreX, height, turn, width, type Box } from '../geometry';
import { groupBy, sum } from '../lists';
import type { Glyph } from './types';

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

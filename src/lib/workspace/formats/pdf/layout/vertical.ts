import { splitWhere } from '../base/lists';
import type { Glyph } from '../content/types';
import { UNSPACED } from './scripts';

/** Lines of ordinary text are further apart than this, in ems. */
const MAX_STEP = 1.15;

function isBelow(a: Glyph, b: Glyph): boolean {
  const step = (b.baseline - a.baseline) / a.size;
  const upright = a.angle === 0 && b.angle === 0;
  return (
    upright &&
    step > 0.8 &&
    step < MAX_STEP &&
    Math.abs(b.left - a.left) < 0.3 * a.size &&
    UNSPACED.test(a.text)
  );
}

/** Gives the angle of downward writing to Chinese or Japanese that is set as upright glyphs, one below the other. */
export function markVerticalText(glyphs: Glyph[]): void {
  for (const run of splitWhere(glyphs, (a, b) => !isBelow(a, b))) {
    if (run.length < 3) continue;
    const bottom = -(run[0] as Glyph).left;
    for (const glyph of run) {
      const { top: left, size } = glyph;
      const place = { left, right: left + size, top: bottom - size, bottom, baseline: bottom - 0.2 * size };
      Object.assign(glyph, place, { angle: 90 });
    }
  }
}

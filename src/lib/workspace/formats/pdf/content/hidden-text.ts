/** Text that is in the file but cannot be seen, because it is painted over or lies outside the clipping area. */
import { centreY, contains, turn, type Box } from '../base/geometry';
import { groupBy, share } from '../base/lists';
import type { Glyph } from './types';

/** An opaque rectangle, and how many glyphs were drawn before it. */
export interface Cover extends Box {
  glyphsBefore: number;
}

/** Glyphs are looked up in horizontal bands of this many points. */
const BAND = 16;

/** Marks the glyphs that a later rectangle paints over, as when an amount is corrected or a name is blacked out. */
export function markCovered(glyphs: Glyph[], covers: Cover[]): void {
  if (covers.length === 0) return;
  const places = glyphs.map((glyph, index) => {
    // A cover is often drawn by hand, and misses the tips of the letters.
    const core = { ...glyph, top: glyph.baseline - 0.6 * glyph.size, bottom: glyph.baseline };
    return { glyph, index, box: turn(core, -glyph.angle) };
  });
  const bands = groupBy(places, ({ box }) => Math.floor(centreY(box) / BAND));
  for (const cover of covers)
    for (const [band, inBand] of bands) {
      if ((band + 1) * BAND < cover.top || band * BAND > cover.bottom) continue;
      for (const { glyph, index, box } of inBand)
        if (index < cover.glyphsBefore && contains(cover, box)) glyph.hidden = 'covered';
    }
}

function follows(before: Glyph, glyph: Glyph): boolean {
  return (
    before.angle === glyph.angle &&
    Math.abs(before.baseline - glyph.baseline) < 0.1 * glyph.size &&
    Math.abs(glyph.left - before.right) < glyph.size
  );
}

/**
 * Takes out the hidden glyphs, which would mix with the text that is drawn in their place. The end of a line that is
 * cut off, as in a narrow cell, is added to its last visible glyph.
 */
export function splitHidden(glyphs: Glyph[]): { visible: Glyph[]; hidden: Glyph[] } {
  // A scan may have all of its recognised text underneath it, and that text needs its layout.
  if (share(glyphs, (glyph) => glyph.hidden === 'covered') > 0.5) return { visible: glyphs, hidden: [] };
  const [visible, hidden]: [Glyph[], Glyph[]] = [[], []];
  let lastVisible: Glyph | undefined;
  for (const [index, glyph] of glyphs.entries()) {
    const before = glyphs[index - 1];
    if (!glyph.hidden) visible.push((lastVisible = glyph));
    else if (glyph.hidden === 'clipped' && lastVisible && before && follows(before, glyph)) {
      const hasGap = glyph.afterSpace || glyph.left - before.right > 0.14 * glyph.size;
      lastVisible.text += hasGap ? ` ${glyph.text}` : glyph.text;
    } else {
      hidden.push(glyph);
      lastVisible = undefined;
    }
  }
  return { visible, hidden };
}

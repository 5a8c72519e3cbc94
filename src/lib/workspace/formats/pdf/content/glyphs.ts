import { normalizeUnicode } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { apply, multiply, straighten, type Matrix } from '../base/geometry';
import { median, pairs, share } from '../base/lists';
import { UNMAPPED, type Glyph } from './types';

/** The parts of PDF.js's font that are used here. */
export interface Font {
  /** Whether it could not be loaded, in which case PDF.js gives none of its glyphs. */
  broken?: boolean;
  name?: string;
  bold?: boolean;
  vertical?: boolean;
  composite?: boolean;
  isType3Font?: boolean;
  fontMatrix?: number[];
  bbox?: number[];
}

/** A glyph as PDF.js gives it. A number among the glyphs is a step back, in thousandths of an em. */
export type ShownGlyph =
  number | { unicode: string; originalCharCode: number; width: number; isSpace: boolean; vmetric?: number[] };

/** The text state of the PDF standard. `x` and `y` are the pen's place in the space of `textMatrix`. */
export interface TextState {
  font: Font;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  horizontalScale: number;
  rise: number;
  textMatrix: Matrix;
  x: number;
  y: number;
}

const LOST_TEXT: ShownGlyph = { unicode: UNMAPPED, originalCharCode: 0, width: 500, isSpace: false };
const BOLD_NAME = /bold|black|heavy|demi|-medi$|cmbx|sfbx/i;
const NO_CHARACTER = /[\p{Cc}\p{Co}\p{Cs}\ufffe\uffff]/gu;
const INVISIBLE = /[\u200b\u200e\u200f\u2060-\u2064\ufeff]/g;
const PRESENTATION_FORMS = /[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/g;

/** Word's bullets and boxes come from the Symbol and Wingdings fonts, under private codes. */
const SYMBOLS: Record<string, string> = {
  '\uf0b7': '•',
  '\uf0a7': '▪',
  '\uf0d8': '➢',
  '\uf076': '❖',
  '\uf0a8': '☐',
  '\uf0fe': '☑',
  '\uf0fd': '☒',
  '\uf0fc': '✓',
  '\uf0fb': '✗',
  '\uf020': ' ',
};

/** Fonts that have no map to Unicode, for which PDF.js gives the number of a glyph in place of its character. */
const unmappedFonts = new WeakSet<Font>();

function textOf(glyph: Exclude<ShownGlyph, number>, font: Font): string {
  const { unicode, originalCharCode } = glyph;
  if (unmappedFonts.has(font) && unicode.charCodeAt(0) === originalCharCode) return UNMAPPED;
  if (unicode.length === 1 && unicode >= ' ' && unicode <= '~') return unicode;
  if (unicode === '\t') return ' ';
  return (SYMBOLS[unicode] ?? String(normalizeUnicode(unicode)))
    .replace(PRESENTATION_FORMS, (form) => form.normalize('NFKC'))
    .replace(NO_CHARACTER, UNMAPPED)
    .replace(INVISIBLE, '')
    .replace('\u00ad', '-');
}

/** Glyph numbers mostly look like letters, but the lowest of them, such as that of the space, give the font away. */
function checkMapping(shown: ShownGlyph[], font: Font): void {
  const isLowNumber = (glyph: ShownGlyph): boolean =>
    typeof glyph !== 'number' &&
    glyph.unicode.charCodeAt(0) === glyph.originalCharCode &&
    /[^\P{Cc}\0\t\n\r]/u.test(glyph.unicode);
  if (font.composite && shown.some(isLowNumber)) unmappedFonts.add(font);
}

/** The height of an em in text space. A Type 3 font, which draws its own glyphs, may use any unit. */
function emOf({ font, fontSize }: TextState): number {
  const [, bottom = 0, , top = 0] = font.bbox ?? [];
  const glyphHeight = font.isType3Font ? Math.abs((top - bottom) * (font.fontMatrix?.[3] ?? 0)) : 0;
  return Math.abs(fontSize) * (glyphHeight > 3 || (glyphHeight > 0 && glyphHeight < 0.3) ? glyphHeight : 1);
}

/** Widens the glyphs of letter-spaced text, so that its gaps do not count as spaces. */
function closeTracking(glyphs: Glyph[], charSpacing: number): void {
  const size = glyphs[0]?.size ?? 0;
  const gaps = pairs(glyphs).map(([a, b]) => b.left - a.right);
  if (glyphs.length < 4 || share(gaps, (gap) => gap > 0.05 * size && gap < 0.5 * size) < 0.85) return;
  const gap = median(gaps);
  const text = glyphs.map((glyph) => glyph.text).join('');
  if (charSpacing > 0 || / |\p{L}{4}/u.test(text)) for (const glyph of glyphs) glyph.right += gap;
}

/** Places the glyphs of one text-showing operator, spaces included, and moves the pen past them. */
export function showText(shown: ShownGlyph[], state: TextState, transform: Matrix): Glyph[] {
  const { font, fontSize, horizontalScale } = state;
  const toPage = multiply(transform, state.textMatrix);
  const [a, b, c, d] = toPage;
  const sign = Math.sign(fontSize * horizontalScale);
  const radians = font.vertical ? Math.atan2(-d, -c) : Math.atan2(b * sign, a * sign);
  const degrees = (radians * 180) / Math.PI;
  // The lines of a scan are each a little askew, and still belong together.
  const square = Math.round(degrees / 90) * 90;
  const angle = (360 + (Math.abs(degrees - square) < 4 ? square : Math.round(degrees))) % 360;
  const upright = multiply(straighten(angle), toPage);
  const size = emOf(state) * Math.abs(font.vertical ? upright[1] : upright[3]);
  const unit = fontSize * (font.fontMatrix?.[0] ?? 0.001);
  const bold = font.bold || BOLD_NAME.test(font.name ?? '');
  const advance = (distance: number): void => {
    if (font.vertical) state.y += distance;
    else state.x += distance * horizontalScale;
  };

  checkMapping(shown, font);
  const glyphs: Glyph[] = [];
  for (const glyph of font.broken ? [LOST_TEXT] : shown) {
    if (typeof glyph === 'number') {
      advance((-glyph * fontSize) / 1000);
      continue;
    }
    const [start, baseline] = apply(upright, state.x, state.y + state.rise);
    advance(unit * (font.vertical ? (glyph.vmetric?.[0] ?? -1000) : glyph.width));
    const [end] = apply(upright, state.x, state.y + state.rise);
    advance(state.charSpacing + (glyph.isSpace ? state.wordSpacing : 0));
    glyphs.push({
      text: textOf(glyph, font),
      left: Math.min(start, end),
      right: Math.max(start, end),
      top: baseline - 0.75 * size,
      bottom: baseline + 0.2 * size,
      baseline,
      size,
      angle,
      bold,
    });
  }
  closeTracking(glyphs, state.charSpacing);
  return size > 0 ? glyphs : [];
}

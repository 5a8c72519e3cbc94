import { apply, boxAround, holds, type Box, type Matrix } from './base/geometry';
import type { Glyph } from './content/types';
import { inlineMarkdown, unwrap } from './layout/inline';
import { linesOf, type Block } from './layout/lines';
import { placeOf, wordsOf } from './layout/words';

/** The parts of PDF.js's annotation data that are used here and in `fields.ts`. */
export interface Annotation {
  id: string;
  subtype: string;
  rect: ArrayLike<number>;
  /** Eight numbers for each stretch of text that it covers. */
  quadPoints?: ArrayLike<number> | null;
  titleObj?: { str: string };
  contentsObj?: { str: string };
  richText?: { str: string } | null;
  /** The lines of text that it draws. */
  textContent?: string[];
  inReplyTo?: string | null;
  replyType?: string;
  url?: string;
  file?: { filename: string };
  hidden?: boolean;
  fieldType?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  exportValue?: string;
  buttonValue?: string | null;
  checkBox?: boolean;
  radioButton?: boolean;
  pushButton?: boolean;
  password?: boolean;
  options?: { exportValue: string; displayValue: string }[];
  actions?: Map<string, unknown> | null;
}

/** What each kind of mark is called when it has no comment. */
const MARKS: Record<string, string> = {
  Highlight: 'Highlighted',
  Underline: 'Underlined',
  Squiggly: 'Underlined',
  Redact: 'Marked for redaction',
};
const DRAWINGS = new Set(['Ink', 'Line', 'Square', 'Circle', 'Polygon', 'PolyLine']);

/** Whether an annotation is read from what it draws, like the page itself, because its data does not say what it shows. */
export function isReadAsDrawn({ subtype, fieldType, pushButton }: Annotation): boolean {
  return subtype === 'Stamp' || subtype === 'Watermark' || fieldType === 'Sig' || !!pushButton;
}

export const isDrawing = ({ subtype }: Annotation): boolean => DRAWINGS.has(subtype);

/** The box on the shown page around points that are given as x, y, x, y and so on. */
export function boxOf(numbers: ArrayLike<number>, transform: Matrix): Box {
  return boxAround(
    Array.from({ length: numbers.length / 2 }, (_, at) =>
      apply(transform, numbers[2 * at] ?? 0, numbers[2 * at + 1] ?? 0),
    ),
  );
}

function glyphsUnder({ quadPoints, rect }: Annotation, glyphs: Glyph[], transform: Matrix): Glyph[] {
  const numbers = Array.from(quadPoints ?? rect);
  const boxes = Array.from({ length: Math.ceil(numbers.length / 8) }, (_, at) =>
    boxOf(numbers.slice(8 * at, 8 * at + 8), transform),
  );
  return glyphs.filter((glyph) => boxes.some((box) => holds(box, placeOf(glyph))));
}

function noteOf(annotation: Annotation, covered: Glyph[]): string | undefined {
  const { subtype, titleObj, contentsObj, richText, textContent, inReplyTo, url } = annotation;
  if (subtype === 'Link') return url && covered.length === 0 ? url : undefined;
  const by = titleObj?.str ? ` by ${titleObj.str}` : '';
  const comment = (contentsObj?.str || richText?.str || textContent?.join(' ') || '')
    .replace(/\s+/g, ' ')
    .trim();
  const quote = unwrap(linesOf(wordsOf(covered.map((glyph) => ({ ...glyph })))).map(inlineMarkdown));
  if (!comment) return quote && MARKS[subtype] ? `[${MARKS[subtype]}${by}: ${quote}]` : undefined;
  const kind =
    subtype === 'Caret' ? 'Insertion' : inReplyTo && annotation.replyType !== 'Group' ? 'Reply' : 'Comment';
  return `[${kind}${by}: ${comment}${quote && ` (on “${quote}”)`}]`;
}

/** Marks the glyphs that annotations link or strike out, and gives the comments and highlights as notes. */
export function applyAnnotations(annotations: Annotation[], glyphs: Glyph[], transform: Matrix): Block[] {
  return annotations.flatMap((annotation) => {
    const { subtype, url, rect } = annotation;
    // A pop-up only shows the comment of another annotation, and a link without an address leads within the file.
    if (subtype === 'Widget' || subtype === 'Popup' || (subtype === 'Link' && !url)) return [];
    const marksText = subtype === 'Link' || subtype === 'StrikeOut' || Object.hasOwn(MARKS, subtype);
    const covered = marksText ? glyphsUnder(annotation, glyphs, transform) : [];
    const markdown = noteOf(annotation, covered);
    for (const glyph of covered) {
      if (subtype === 'Link') glyph.link = url;
      if (subtype === 'StrikeOut') glyph.struck = true;
    }
    return markdown ? [{ ...boxOf(rect, transform), markdown }] : [];
  });
}

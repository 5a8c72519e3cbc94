import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import {
  distance,
  height,
  intersection,
  multiply,
  transformBox,
  turn,
  width,
  type Box,
  type Matrix,
} from '../base/geometry';
import { showText, type Font, type ShownGlyph, type TextState } from './glyphs';
import { markCovered, type Cover } from './hidden-text';
import { addPath, outlineOf } from './paths';
import type { PageContent } from './types';

/** What the operators of a page refer to. */
export interface PageResources {
  page: Box;
  /** From the page's own coordinates to those of the page as it is shown. */
  transform: Matrix;
  font(id: string): Font;
  showsLayer(layer: unknown): boolean;
  showsAnnotation(id: string): boolean;
}

interface State extends TextState {
  transform: Matrix;
  lineX: number;
  lineY: number;
  leading: number;
  fill: string;
  stroke: string;
  /** The box around the clipping area, outside which nothing is painted. */
  clip: Box;
  /** A filled rectangle may not hide what is under it, because of transparency or a clipping area of another shape. */
  seeThrough: boolean;
}

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const UNIT_SQUARE: Box = { left: 0, top: 0, right: 1, bottom: 1 };
const WHITE = '#ffffff';
const FILLS_AND_STROKES = [OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke, OPS.closeEOFillStroke];
const FILLS = new Set([OPS.fill, OPS.eoFill, ...FILLS_AND_STROKES]);
const STROKES = new Set([OPS.stroke, OPS.closeStroke, ...FILLS_AND_STROKES]);

/** Whether an entry of a graphics state sets an opacity, a blend mode or a soft mask. */
function isTransparent([key, value]: [string, unknown]): boolean {
  return (
    (key === 'ca' && value !== 1) || (key === 'BM' && value !== 'source-over') || (key === 'SMask' && !!value)
  );
}

function initialState(transform: Matrix, clip: Box): State {
  const spacing = { charSpacing: 0, wordSpacing: 0, horizontalScale: 1, rise: 0, leading: 0 };
  const pen = { textMatrix: IDENTITY, x: 0, y: 0, lineX: 0, lineY: 0 };
  return {
    transform,
    clip,
    seeThrough: false,
    font: {},
    fontSize: 0,
    fill: '',
    stroke: '',
    ...spacing,
    ...pen,
  };
}

/**
 * Follows a page's drawing operators, and notes where each glyph, line and shape lands. PDF.js's own text content
 * will not do, because it has no lines, and joins glyphs without keeping their places.
 */
export function runOperators(
  operators: number[],
  operands: unknown[],
  resources: PageResources,
): PageContent {
  const content: PageContent = { page: resources.page, glyphs: [], rules: [], shapes: [] };
  const saved: State[] = [];
  /** For each open layer, annotation or other marked section, whether it is shown. */
  const sections: boolean[] = [];
  const covers: Cover[] = [];
  let state = initialState(resources.transform, resources.page);
  let nextPathClips = false;
  let afterSpace = false;
  /**
   * PDF.js is told to leave pictures out, since decoding them is slow. What remains of one is the transform that
   * stretches the unit square over its place, and under which nothing else is drawn.
   */
  let unusedTransform: Matrix | undefined;

  const save = (): void => void saved.push({ ...state });
  const transform = (matrix: Matrix | null): void => {
    if (matrix) state.transform = multiply(state.transform, matrix);
  };
  const notePicture = (): void => {
    const box = unusedTransform && transformBox(unusedTransform, UNIT_SQUARE);
    if (box && Math.max(width(box), height(box)) > 8) content.shapes.push({ ...box, kind: 'image' });
    unusedTransform = undefined;
  };
  const restore = (): void => {
    notePicture();
    state = saved.pop() ?? state;
  };
  const setFont = (id: string, fontSize: number): void => {
    Object.assign(state, { font: resources.font(id), fontSize });
  };
  const setTextMatrix = (textMatrix: Matrix): void => {
    Object.assign(state, { textMatrix, x: 0, y: 0, lineX: 0, lineY: 0 });
  };
  const moveText = (x: number, y: number): void => {
    state.x = state.lineX += x;
    state.y = state.lineY += y;
  };
  const noteCover = (path: ArrayLike<number>): void => {
    if (state.seeThrough || state.fill === 'pattern' || content.glyphs.length === 0) return;
    const outline = outlineOf(path, state.transform);
    if (outline.isRectangle)
      covers.push({ ...intersection(outline, state.clip), glyphsBefore: content.glyphs.length });
  };
  const clipTo = (path: ArrayLike<number>): void => {
    const outline = outlineOf(path, state.transform);
    state.clip = intersection(state.clip, outline);
    state.seeThrough ||= !outline.isRectangle;
  };

  const handlers: Record<number, (...operands: never[]) => unknown> = {
    [OPS.save]: save,
    [OPS.restore]: restore,
    [OPS.transform]: (...matrix: Matrix) => {
      if (unusedTransform && Math.abs(matrix[0]) + Math.abs(matrix[1]) < 0.1) notePicture();
      transform(matrix);
      unusedTransform = state.transform;
    },
    [OPS.paintFormXObjectBegin]: (matrix: Matrix | null, box: [number, number, number, number] | null) => {
      save();
      transform(matrix);
      if (!box) return;
      const [left, top, right, bottom] = box;
      state.clip = intersection(state.clip, transformBox(state.transform, { left, top, right, bottom }));
    },
    [OPS.paintFormXObjectEnd]: restore,
    [OPS.beginAnnotation]: (id: string, _rect: unknown, placement: Matrix, matrix: Matrix) => {
      notePicture();
      sections.push(resources.showsAnnotation(id));
      state = initialState(multiply(multiply(resources.transform, placement), matrix), resources.page);
    },
    [OPS.endAnnotation]: () => sections.pop(),
    [OPS.beginMarkedContent]: () => sections.push(true),
    [OPS.beginMarkedContentProps]: (tag: string, layer: unknown) =>
      sections.push(tag !== 'OC' || resources.showsLayer(layer)),
    [OPS.endMarkedContent]: () => sections.pop(),
    [OPS.setFillRGBColor]: (colour: string) => (state.fill = colour),
    [OPS.setStrokeRGBColor]: (colour: string) => (state.stroke = colour),
    [OPS.setFillColorN]: () => (state.fill = 'pattern'),
    [OPS.setGState]: (entries: [string, [string, number]][]) => {
      for (const [key, value] of entries) if (key === 'Font') setFont(...value);
      state.seeThrough ||= entries.some(isTransparent);
    },
    [OPS.clip]: () => (nextPathClips = true),
    [OPS.eoClip]: () => (nextPathClips = true),
    [OPS.setFont]: setFont,
    [OPS.setCharSpacing]: (spacing: number) => (state.charSpacing = spacing),
    [OPS.setWordSpacing]: (spacing: number) => (state.wordSpacing = spacing),
    [OPS.setHScale]: (percent: number) => (state.horizontalScale = percent / 100),
    [OPS.setLeading]: (leading: number) => (state.leading = leading),
    [OPS.setTextRise]: (rise: number) => (state.rise = rise),
    [OPS.beginText]: () => setTextMatrix(IDENTITY),
    [OPS.setTextMatrix]: setTextMatrix,
    [OPS.moveText]: moveText,
    [OPS.setLeadingMoveText]: (x: number, y: number) => {
      state.leading = -y;
      moveText(x, y);
    },
    [OPS.nextLine]: () => moveText(0, -state.leading),
    [OPS.showText]: (shown: ShownGlyph[]) => {
      unusedTransform = undefined;
      const glyphs = showText(shown, state, state.transform);
      if (sections.includes(false)) return;
      const page = turn(resources.page, glyphs[0]?.angle ?? 0);
      const clip = turn(state.clip, glyphs[0]?.angle ?? 0);
      for (const glyph of glyphs.filter(({ text }) => text !== '')) {
        glyph.afterSpace = afterSpace;
        afterSpace = glyph.text.trim() === '';
        if (distance(clip, glyph) > 0) glyph.hidden = 'clipped';
        // A glyph that is cut in half must not seem to touch the text of the next cell.
        else if (clip.right < page.right)
          glyph.right = Math.max(glyph.left, Math.min(glyph.right, clip.right));
        if (!afterSpace && distance(page, glyph) === 0) content.glyphs.push(glyph);
      }
    },
    [OPS.shadingFill]: () => (unusedTransform = undefined),
    [OPS.constructPath]: (paint: number, [path]: [ArrayLike<number> | null]) => {
      const stroked = STROKES.has(paint) && state.stroke !== WHITE;
      const filled = FILLS.has(paint) && state.fill !== WHITE;
      if (paint !== OPS.endPath) unusedTransform = undefined;
      if (path && (stroked || filled) && !sections.includes(false))
        addPath(content, path, state.transform, stroked, filled);
      if (path && FILLS.has(paint) && !sections.includes(false)) noteCover(path);
      if (path && nextPathClips) clipTo(path);
      nextPathClips = false;
    },
  };

  operators.forEach((operator, index) => handlers[operator]?.(...((operands[index] ?? []) as never[])));
  notePicture();
  markCovered(content.glyphs, covers);
  return content;
}

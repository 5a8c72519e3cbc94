import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import {
  distance,
  height,
  multiply,
  transformBox,
  turn,
  width,
  type Box,
  type Matrix,
} from '../base/geometry';
import { showText, type Font, type ShownGlyph, type TextState } from './glyphs';
import { addPath } from './paths';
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
}

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const UNIT_SQUARE: Box = { left: 0, top: 0, right: 1, bottom: 1 };
const WHITE = '#ffffff';
const FILLS_AND_STROKES = [OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke, OPS.closeEOFillStroke];
const FILLS = new Set([OPS.fill, OPS.eoFill, ...FILLS_AND_STROKES]);
const STROKES = new Set([OPS.stroke, OPS.closeStroke, ...FILLS_AND_STROKES]);

function initialState(transform: Matrix): State {
  const spacing = { charSpacing: 0, wordSpacing: 0, horizontalScale: 1, rise: 0, leading: 0 };
  const pen = { textMatrix: IDENTITY, x: 0, y: 0, lineX: 0, lineY: 0 };
  return { transform, font: {}, fontSize: 0, fill: '', stroke: '', ...spacing, ...pen };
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
  let state = initialState(resources.transform);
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

  const handlers: Record<number, (...operands: never[]) => unknown> = {
    [OPS.save]: save,
    [OPS.restore]: restore,
    [OPS.transform]: (...matrix: Matrix) => {
      if (unusedTransform && Math.abs(matrix[0]) + Math.abs(matrix[1]) < 0.1) notePicture();
      transform(matrix);
      unusedTransform = state.transform;
    },
    [OPS.paintFormXObjectBegin]: (matrix: Matrix | null) => {
      save();
      transform(matrix);
    },
    [OPS.paintFormXObjectEnd]: restore,
    [OPS.beginAnnotation]: (id: string, _rect: unknown, placement: Matrix, matrix: Matrix) => {
      notePicture();
      sections.push(resources.showsAnnotation(id));
      state = initialState(multiply(multiply(resources.transform, placement), matrix));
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
    },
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
      for (const glyph of glyphs.filter(({ text }) => text !== '')) {
        glyph.afterSpace = afterSpace;
        afterSpace = glyph.text.trim() === '';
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
    },
  };

  operators.forEach((operator, index) => handlers[operator]?.(...((operands[index] ?? []) as never[])));
  notePicture();
  return content;
}

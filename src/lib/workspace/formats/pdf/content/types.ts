import type { Box } from '../base/geometry';

/** One character or ligature. Its box and baseline are measured on the page turned by its `angle`. */
export interface Glyph extends Box {
  text: string;
  baseline: number;
  /** The font's size in points. Distances in text are measured in multiples of it, which are called ems. */
  size: number;
  /** The direction of writing, in degrees clockwise. */
  angle: number;
  bold?: boolean;
  /** Whether the file has a space character before it. Many files only leave a gap. */
  afterSpace?: boolean;
  struck?: boolean;
  link?: string;
  /** Why it cannot be seen. */
  hidden?: 'clipped' | 'covered';
}

/** A drawing other than a straight horizontal or vertical line. */
export interface Shape extends Box {
  /** A `box` is a filled rectangle and a `frame` is an empty one. A `path` has curves or slanted lines. */
  kind: 'image' | 'box' | 'frame' | 'path';
}

/** What a page draws, in the order of the file. */
export interface PageContent {
  page: Box;
  glyphs: Glyph[];
  /** Horizontal and vertical lines, as boxes without thickness. */
  rules: Box[];
  shapes: Shape[];
}

/** Stands for a character whose font does not say which it is. */
export const UNMAPPED = '\ufffd';

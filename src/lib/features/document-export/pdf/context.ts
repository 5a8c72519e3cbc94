import type { Bytes } from '$lib/base/bytes';
import type { Span } from '$lib/markdown/highlight';
import type { Block, CodeBlock } from '$lib/markdown/nodes';
import type { Picture, PreparedDocument } from '../document';
import type { Element } from './content';
import type { FontSet } from './font-set';

/** The room that content is set in. All lengths are in points, and must agree with the template. */
export interface Frame {
  width: number;
  /** The most that a picture or a formula may take. */
  height: number;
  fontSize: number;
  /** How many lists, quotes and notes are around it. */
  depth: number;
}

/** What is shared by all that turns one document into content. */
export interface Context {
  document: PreparedDocument;
  fonts: FontSet;
  highlighted: Map<CodeBlock, Span[]>;
  /** The position of each heading in the document, by which links name it. */
  headings: Map<Block, number>;
  /** Sets a note at the foot of the page on its first mention, and refers to it after that. */
  footnote(number: number): Element;
  nextEquationNumber(): number;
  /** The files that Typst may read, by path. */
  files: Map<string, Bytes>;
  /** The path of each picture's pixels, and of its drawing if that is used. */
  picturePaths: Map<Picture, { pixels: string; drawing?: string }>;
  notes: Set<string>;
}

/** The frame inside a list, quote or note. */
export function narrowed(frame: Frame, by: number): Frame {
  return { ...frame, width: frame.width - by, depth: frame.depth + 1 };
}

import type { Bytes } from '$lib/base/bytes';
import type { Block, CodeBlock, Inline } from '$lib/markdown/nodes';

/** A Markdown file with all that it refers to, ready for the writer of any format. It can be posted to a worker. */
export interface PreparedDocument {
  /** The title in its front matter, the text of its first heading, or else the file's name without the extension. */
  title: string;
  /** The user's language and region, such as `en-US`. It decides the paper size. */
  locale: string;
  blocks: Block[];
  /** The picture for each image and each diagram among the blocks. One that could not be read or drawn is absent. */
  pictures: Map<Inline | CodeBlock, Picture>;
  /** The open comments, with the Markdown that `blocks` were parsed from. */
  comments?: { source: string; threads: CommentThread[] };
}

/** A comment and its replies, on a range of the Markdown. */
export interface CommentThread {
  from: number;
  to: number;
  messages: { author: string; text: string; time: number }[];
}

/** Describes a diagram to those who cannot see it, by its source without the author's comments and settings. */
export function describeDiagram({ code }: CodeBlock): string {
  return `Diagram: ${code.replace(/^[ \t]*%%.*\n?/gm, '').trim()}`;
}

/** A picture in a format that every writer can embed. Its size is in CSS pixels, and it is upright. */
export interface Picture {
  type: 'image/png' | 'image/jpeg';
  bytes: Bytes;
  width: number;
  height: number;
  /** The drawing that `bytes` were rendered from, for a diagram or an SVG file. */
  svg?: string;
}

export interface ExportedFile {
  bytes: Bytes;
  /** A sentence for each thing that could not be written as it is shown, such as a formula with an error. */
  notes: string[];
}

/** What a writer is given beside the document. */
export interface WriteOptions {
  signal: AbortSignal;
  /** Says what is being done, such as "Fetching a font", for the progress bar. */
  onProgress?: (step: string) => void;
}

export type Writer = (document: PreparedDocument, options: WriteOptions) => Promise<ExportedFile>;

/** A writer throws this if the browser could print what it cannot write. The user is then offered that. */
export class OnlyPrintableError extends Error {}

import type { Bytes } from '$lib/base/bytes';
import type { Block, CodeBlock, Inline } from '$lib/markdown/nodes';

/** A Markdown file with all that it refers to, ready for the writer of any format. It can be posted to a worker. */
export interface PreparedDocument {
  /** The text of its first heading, or else the file's name without the extension. */
  title: string;
  /** The user's language and region, such as `en-US`. It decides the paper size. */
  locale: string;
  blocks: Block[];
  /** The picture for each image and each diagram among the blocks. One that could not be read or drawn is absent. */
  pictures: Map<Inline | CodeBlock, Picture>;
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

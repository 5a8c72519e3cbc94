/** A place in a file that a link or a reference leads to. */
export interface FilePlace {
  /** A page or a slide, counted from 1. */
  page?: number;
  /** The first and the last line of a text, counted from 1. */
  lines?: [number, number];
  /** The `where` of an earlier selection. A viewer goes there if it can read the words, as a grid can "B2:D9". */
  where?: string;
  /** The text of an earlier selection, which is looked for if the place has no page and no lines. */
  text?: string;
}

/** The part of a file that the user has selected. */
export interface FileSelection extends FilePlace {
  /** The place in words, such as "page 12" or "Orders!B2:D9". It is empty if the place has no name. */
  where: string;
  /** It is empty for a page that has no text. A viewer may stop after `MAX_SELECTION_LENGTH` + 1 characters. */
  text: string;
}

/** Where a viewer of pages or slides stands. */
export interface PagedView {
  page: number;
  zoom: number | 'fit';
}

/** The most characters of a selection that go with a message. */
export const MAX_SELECTION_LENGTH = 20_000;

export function linesLabel(first: number, last: number): string {
  return first === last ? `line ${first}` : `lines ${first}–${last}`;
}

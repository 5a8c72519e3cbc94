/**
 * A mark is a change by the agent that the user has not yet kept or reverted. Marks hold no text of their own: they
 * point to characters of the canvas and into revisions, so pruning and redaction have nothing to remove from them.
 */

/** Consecutive characters of a canvas, by their Yjs ids. */
export type Run = [client: number, clock: number, length: number];

/** A range of a revision's text, as an editor holds it. The revision's id lacks the file's id at its start. */
export type Excerpt = [revision: string, from: number, to: number];

/** The characters that a change wrote. If it only removed text, the character on each side, where there is one. */
export type Anchor = { wrote: Run[] } | { left: Run[]; right: Run[] };

export interface StoredMark {
  /** Begins with the revision that first made the change, and a slash. */
  id: string;
  at: Anchor;
  /** The text that Revert brings back. */
  was: Excerpt[];
  /** The text that the change left in its place. */
  made: Excerpt;
}

/** What one write, Keep or Revert did to a file's marks. Each has its own, so those of two devices merge. */
export interface MarkEntry {
  id: string;
  file: string;
  /** The canvas whose characters are meant, by the revision that it starts from. It need not have been opened yet. */
  canvas: string;
  /** Higher than that of every entry that its writer knew. */
  order: number;
  /** New marks, and earlier ones with new characters. For a Revert, those of `closed`. */
  marks?: StoredMark[];
  /** The ids of the marks that have ended for good. */
  closed?: string[];
  /** Only for a Revert: the characters that it brought back, for each of `closed`. */
  restored?: Run[][];
}

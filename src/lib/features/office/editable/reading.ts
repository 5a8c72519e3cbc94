import type { Story } from '$lib/workspace/formats/office/docx/story';
import type { Loss } from './losses';
import type { Threads } from './threads';

/** One flow of text that is being converted, with what it shares with the others. */
export interface Reading {
  story: Story;
  losses: Set<Loss>;
  threads: Threads;
  /** The id of the footnote whose mark each bookmark holds. A cross-reference to one cites that note again. */
  noteBookmarks: Map<string | undefined, string | undefined>;
}

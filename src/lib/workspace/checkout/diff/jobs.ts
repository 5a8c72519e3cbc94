import { splitLines } from '$lib/base/text';
import { blocksOf, type Block } from './blocks';
import { formatPatch } from './git-format';

/** What `diff.ts` runs, on the page if the input is small and otherwise in a worker. */
export const JOBS = {
  formatPatch,
  compareTexts: (before: string, after: string): Block[] => blocksOf(splitLines(before), splitLines(after)),
};

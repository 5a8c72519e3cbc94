import { pairs, sortBy } from '../base/lists';
import type { Word } from './words';

/**
 * The word that each index or power belongs to. Such a word is smaller than its base, and beside it both in the file and
 * on the page. Its height alone does not tell, since some programs set it half way to the next line.
 */
export function basesOf(words: Word[]): Map<Word, Word> {
  const bases = new Map<Word, Word>();

  function attach(word: Word, neighbour: Word, gap: number): void {
    const base = bases.get(neighbour) ?? neighbour;
    const shift = Math.abs(word.baseline - base.baseline) / base.size;
    const isSmaller = word.size < 0.97 * base.size && word.size > 0.5 * base.size;
    const isBeside = gap > -0.1 * base.size && gap < 0.35 * base.size;
    if (isSmaller && isBeside && shift > 0.1 && shift < 0.6 && !bases.has(word)) bases.set(word, base);
  }

  const written = pairs(sortBy(words, (word) => word.order));
  for (const [before, word] of written) attach(word, before, word.left - before.right);
  for (const [word, after] of written.toReversed()) attach(word, after, after.left - word.right);
  return bases;
}

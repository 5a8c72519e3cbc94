import { firstWords, type Anchor } from './anchor';
import { BREAK, commonStart, CONTEXT_WORDS, sentenceOf, wordsIn, type Range, type Word } from './context';
import type { Tracked } from './tracking';

/** How far from the place where the passage stood its new wording may be. */
const REACH = 2000;

/**
 * The new text that stands between the words that were before and after the passage. It counts as the same passage if
 * the rest of its sentence is as it was, or if it has many of the same words.
 */
export function findRewording(text: string, anchor: Anchor, tracked: Tracked): Range | undefined {
  const longest = anchor.length * 3 + 80;
  const words = wordsIn(text, tracked.from - REACH, tracked.to + longest + REACH);
  const hashes = words.map(({ hash }) => hash);
  const start = bestGap(words, tracked.from, (gap) =>
    commonStart(anchor.before, hashes.slice(Math.max(gap - CONTEXT_WORDS, 0), gap).reverse()),
  );
  const expectedEnd = (words[start.gap]?.from ?? tracked.from) + anchor.length;
  const end = bestGap(words, expectedEnd, (gap) =>
    commonStart(anchor.after, hashes.slice(gap, gap + CONTEXT_WORDS)),
  );
  const inside = words.slice(start.gap, end.gap).filter(({ hash }) => hash !== BREAK);
  const [first, last] = [inside[0], inside.at(-1)];
  if (!first || !last || start.score === 0 || end.score === 0) return undefined;
  const range = { from: first.from, to: last.to };
  if (range.to - range.from > longest || !inside.some(({ from }) => tracked.isNew(from))) return undefined;

  const { before, after } = sentenceOf(anchor);
  const isInSentence =
    start.score >= before.length &&
    end.score >= after.length &&
    [...before, ...after].some((hash) => hash !== BREAK) &&
    !text.slice(range.from, range.to).includes('\n');
  if (isInSentence) return range;
  const keptIn = (part: Range): number => {
    const present = new Set(firstWords(text, part));
    return anchor.words.filter((hash) => present.has(hash)).length;
  };
  const kept = keptIn(range);
  if (kept === 0 || kept < anchor.words.length / 2) return undefined;
  // New lines that add none of the passage's words, such as the next heading, are not part of it.
  return linesOf(text, range).find((line) => keptIn(line) >= kept) ?? range;
}

function linesOf(text: string, { from, to }: Range): Range[] {
  return [...text.slice(from, to).matchAll(/.+/g)].map(({ 0: line, index }) => ({
    from: from + index,
    to: from + index + line.length,
  }));
}

/** The gap between two words that scores highest, and of several the one that is nearest to an offset. */
function bestGap(
  words: Word[],
  near: number,
  scoreOf: (gap: number) => number,
): { gap: number; score: number } {
  return words
    .map(({ from }, gap) => ({ gap, score: scoreOf(gap), distance: Math.abs(from - near) }))
    .reduce((best, each) => ((each.score - best.score || best.distance - each.distance) > 0 ? each : best), {
      gap: 0,
      score: 0,
      distance: Infinity,
    });
}

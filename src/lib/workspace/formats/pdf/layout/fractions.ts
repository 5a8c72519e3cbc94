import { centreX, height, width, bounds, type Box } from '../base/geometry';
import { sortBy } from '../base/lists';
import { inlineMarkdown } from './inline';
import { phraseOf } from './lines';
import { standIn, type Word } from './words';

const LONGEST_BAR_POINTS = 300;

function texOf(words: Word[]): string {
  return inlineMarkdown(phraseOf(sortBy(words, (word) => word.left)))
    .replace(/\$(\\frac.*?)\$/g, '$1')
    .replace(
      /<su([pb])>(.*?)<\/su[pb]>/g,
      (_, kind: string, text: string) => `${kind === 'p' ? '^' : '_'}{${text}}`,
    );
}

function withFraction(words: Word[], bar: Box): Word[] {
  // Text level with the bar, such as an equals sign, tells a fraction from the line above a total.
  const neighbour = words.find((word) => {
    const gap = Math.max(bar.left - word.right, word.left - bar.right) / word.size;
    const rise = (word.baseline - bar.top) / word.size;
    return gap > -0.05 && gap < 0.8 && rise > 0.15 && rise < 0.45;
  });
  if (!neighbour) return words;
  const along = words.filter((word) => centreX(word) > bar.left && centreX(word) < bar.right);
  const depth = (word: Word): number => (word.baseline - bar.top) / neighbour.size;
  const above = along.filter((word) => depth(word) < 0 && depth(word) > -1.05);
  const below = along.filter((word) => depth(word) > 0.45 && depth(word) < 1.3);
  const centred = (part: Word[]): boolean =>
    Math.abs(centreX(bounds(part)) - centreX(bar)) < 0.3 * neighbour.size;
  const parts = new Set([...above, ...below]);
  const fits = Math.abs(width(bounds([...parts])) - width(bar)) < neighbour.size;
  if (!centred(above) || !centred(below) || !fits) return words;
  const fraction = standIn(`$\\frac{${texOf(above)}}{${texOf(below)}}$`, bar, neighbour);
  return [...words.filter((word) => !parts.has(word)), fraction];
}

/** Replaces the words above and below each fraction bar with one word of TeX. Inner fractions go first. */
export function joinFractions(words: Word[], rules: Box[]): Word[] {
  const bars = rules.filter((rule) => height(rule) < width(rule) && width(rule) < LONGEST_BAR_POINTS);
  return sortBy(bars, width).reduce(withFraction, words);
}

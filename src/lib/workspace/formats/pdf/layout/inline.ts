import { markdownLink } from '../../markdown';
import { maxBy, splitWhere } from '../base/lists';
import { UNMAPPED, type Glyph } from '../content/types';
import { LINE_END_HYPHEN } from './hyphens';
import type { Phrase } from './lines';
import { readingOrder, UNSPACED } from './scripts';
import { spaceBetween, type Word } from './words';

interface Character {
  text: string;
  script?: 'sup' | 'sub';
  struck?: boolean;
  link?: string;
}

/** Whether a word is raised or lowered against the full-sized text nearest to it. */
function scriptOf(word: Word, { words }: Phrase): Character['script'] {
  const isBase = (other: Word): boolean => {
    const gap = Math.max(other.left - word.right, word.left - other.right);
    if (other.size > 1.1 * word.size) return gap < 6 * other.size;
    // In large type, an index may be only a little smaller than its base.
    if (other.size > 1.03 * word.size && gap < 0.14 * other.size)
      return Math.abs(other.baseline - word.baseline) > 0.25 * word.size;
    // Text of the same size counts only if it touches the word from the left, and the word is a short mark.
    const touches = other.left < word.left && gap < 0.14 * other.size;
    return (
      touches &&
      word.glyphs.length <= 3 &&
      other.size > 0.95 * word.size &&
      other.baseline - word.baseline > 0.25 * word.size
    );
  };
  const base = maxBy(
    words.filter(isBase),
    (other) => other.size * 10 - Math.abs(other.left - word.left) / other.size,
  );
  if (!base) return undefined;
  const rise = (base.baseline - word.baseline) / base.size;
  return rise > 0.18 ? 'sup' : rise < (word.size < 0.8 * base.size ? -0.03 : -0.1) ? 'sub' : undefined;
}

function charactersOf(phrase: Phrase): Character[] {
  const characters: Character[] = [];
  const level = phrase.words.every((word) => Math.abs(word.baseline - phrase.baseline) < 0.02 * phrase.size);
  let before: Glyph | undefined;
  let scriptBefore: Character['script'];
  for (const word of phrase.words) {
    const script = level ? undefined : scriptOf(word, phrase);
    const [first] = word.glyphs;
    if (before && first) {
      const overlaps = first.left < before.right - 0.5 * first.size;
      const shifted = Math.abs(first.baseline - before.baseline) > 0.1 * first.size;
      const digits = /\d$/.test(before.text) && /^\d/.test(first.text);
      const apart =
        script === scriptBefore
          ? overlaps || (digits && shifted) || spaceBetween(before, first)
          : first.left - before.right > 0.16 * Math.max(first.size, before.size);
      if (apart) characters.push({ text: ' ' });
    }
    for (const { text, struck, link } of word.glyphs) characters.push({ text, struck, link, script });
    before = word.glyphs.at(-1);
    scriptBefore = script;
  }
  return characters;
}

/** Gives each space the marks that the text on both sides of it has, so that one mark spans several words. */
function markSpaces(characters: Character[]): Character[] {
  return characters.map((character, index) => {
    if (character.text !== ' ') return character;
    const [a, b] = [characters[index - 1], characters[index + 1]];
    const shared = <Key extends keyof Character>(key: Key): Character[Key] | undefined =>
      a?.[key] === b?.[key] ? a?.[key] : undefined;
    return { text: ' ', script: shared('script'), struck: shared('struck'), link: shared('link') };
  });
}

function wrap(
  characters: Character[],
  key: keyof Character,
  write: (run: Character[], first: Character) => string,
): string {
  return splitWhere(characters, (a, b) => a[key] !== b[key])
    .map((run) => write(run, run[0] as Character))
    .join('');
}

/** The Markdown of a phrase, with its links and its struck, raised and lowered text. */
export function inlineMarkdown(phrase: Phrase): string {
  const scripts = (characters: Character[]): string =>
    wrap(characters, 'script', (run, { script }) => {
      const text = run.map(({ text }) => text).join('');
      return script ? `<${script}>${text}</${script}>` : text;
    });
  const strikes = (characters: Character[]): string =>
    wrap(characters, 'struck', (run, { struck }) => (struck ? `~~${scripts(run)}~~` : scripts(run)));
  const characters = markSpaces(readingOrder(charactersOf(phrase)));
  return wrap(characters, 'link', (run, { link }) => (link ? markdownLink(strikes(run), link) : strikes(run)))
    .replace(/(?: ?\.){5,} ?/g, ' … ')
    .replace(/_{5,}/g, '____')
    .replace(new RegExp(`${UNMAPPED}(?: ?${UNMAPPED})+`, 'g'), UNMAPPED);
}

/** Joins the lines of wrapped text, and marks the hyphens that may only be there to break a word. */
export function unwrap(lines: string[]): string {
  return lines
    .map((line, index) => {
      const next = lines[index + 1];
      if (next === undefined) return line;
      const lastWord = line.slice(line.lastIndexOf(' ') + 1);
      if (/^[^-/]*\p{Ll}[-‐]$/u.test(lastWord) && /^\p{Ll}+(?![\p{L}-])/u.test(next))
        return line.slice(0, -1) + LINE_END_HYPHEN;
      // A hyphen after a lone amount may be its minus sign, so the next number stays apart from it.
      if (/[\p{L}\d][-‐]$/u.test(line) && !/^[\d.,]+-$/.test(line)) return line;
      return UNSPACED.test(line.slice(-1)) && UNSPACED.test(next.charAt(0)) ? line : `${line} `;
    })
    .join('');
}

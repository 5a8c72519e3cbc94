/** Typst lets a word that is wider than its line run off the page, so such a word is given places to break. */
import { element, printable, type Content } from './content';
import type { Frame } from './context';
import { CLUSTER, type FontSet } from './font-set';

/** The width of a character of code, in ems of its own size. */
const MONO_WIDTH = 0.6;
/** The size of code within a sentence, in ems. */
export const INLINE_CODE_SCALE = 0.88;
/** Spaces, and the scripts in which a line can break without one. */
const BREAKING = String.raw` \u200b\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f`;
/** Splitting at it gives words at the even places, and what lies between them at the odd ones. */
export const BETWEEN_WORDS = new RegExp(`([${BREAKING}]+)`, 'u');
/** A long word breaks into pieces of this share of a line. */
const PIECE = 1 / 8;

/** The width of text in ems. */
export function widthOf(text: string, fonts: FontSet, isCode = false): number {
  let width = 0;
  for (const character of text)
    width += isCode && character < '\u0530' ? MONO_WIDTH : fonts.widthOf(character);
  return width;
}

/** Runs of white space are one space, as in a browser. */
export function prose(text: string): string {
  return printable(text).replace(/ {2,}/g, ' ');
}

/** Follows the text of one paragraph, in which a word may go on through several styles. */
export class WordBreaker {
  readonly #limit: number;
  #wordSoFar = 0;

  constructor(
    frame: Frame,
    private readonly fonts: FontSet,
  ) {
    this.#limit = frame.width / frame.fontSize + 0.01;
  }

  endWord(): void {
    this.#wordSoFar = 0;
  }

  /** `codeScale` is the size of the text in ems, if it is code. */
  add(text: string, codeScale?: number): Content[] {
    const measure = (part: string): number => widthOf(part, this.fonts, !!codeScale) * (codeScale ?? 1);
    const content: Content[] = [];
    let pending = '';
    const allowBreak = (): void => {
      content.push(pending, element('may-break'));
      pending = '';
      this.endWord();
    };
    for (const [index, part] of text.split(BETWEEN_WORDS).entries()) {
      if (index % 2 === 1) {
        pending += part;
        this.endWord();
        continue;
      }
      const isLong = measure(part) > this.#limit;
      for (const piece of isLong ? (part.match(CLUSTER) ?? []) : [part]) {
        const width = measure(piece);
        if (this.#wordSoFar > 0 && this.#wordSoFar + width > this.#limit * (isLong ? PIECE : 1)) allowBreak();
        pending += piece;
        this.#wordSoFar += width;
      }
    }
    return [...content, pending];
  }
}

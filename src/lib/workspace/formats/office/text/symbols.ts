import { codePoint } from 'dingbat-to-unicode';

/** Office stores a symbol font's characters either as they are, or moved up by this much into a private range. */
const PRIVATE_OFFSET = 0xf000;
const SYMBOL_FONT = /^(symbol|webdings|wingdings( [23])?)$/i;

/** The characters that a reader sees. A symbol font draws other shapes for its codes: in Symbol, "m" is μ. */
export function shownText(text: string, font: string | undefined): string {
  if (!font || !SYMBOL_FONT.test(font)) return text;
  return text.replace(
    /[!-\xff\uf020-\uf0ff]/g,
    (character) => codePoint(font, character.charCodeAt(0) % PRIVATE_OFFSET)?.string ?? character,
  );
}

import { labelled } from '../office/text/blocks';

/** The codes that stand for text. The left, centre and right parts each begin with a code too. */
const FIELDS: Record<string, string> = {
  '&': '&',
  L: '\n',
  C: '\n',
  R: '\n',
  P: '(page number)',
  N: '(page count)',
  D: '(date)',
  T: '(time)',
  F: '(file name)',
  Z: '(folder)',
  G: '(picture)',
};

/** A font, a size, a colour, or a code of one letter. */
const CODE = /&(?:"[^"]*"|\d+|K[\dA-Fa-f+-]{6}|(.))/g;

/** Writes the headers or the footers of a sheet's printed pages, each different one once. */
export function writeMargins(label: string, coded: string[], sheetName: string): string[] {
  const texts = coded.map((text) =>
    text
      .replace(CODE, (_, letter: string = '') => (letter === 'A' ? sheetName : (FIELDS[letter] ?? '')))
      .split('\n')
      .map((part) => part.trim())
      .filter(Boolean)
      .join(' · '),
  );
  return [...new Set(texts)].map((text) => labelled(label, text));
}

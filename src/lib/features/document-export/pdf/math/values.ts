/** The values of MathML's attributes, and the characters that stand for something else there. */
import { unsupported } from './markup';

const EMS_PER_UNIT: Record<string, number> = { em: 1, ex: 0.43, pt: 0.1, px: 0.075, '': 0 };

/** As in CSS, since that is how the screen shows them. */
const COLOURS: Record<string, string> = {
  black: '#000000',
  blue: '#0000ff',
  brown: '#a52a2a',
  crimson: '#dc143c',
  cyan: '#00ffff',
  darkblue: '#00008b',
  darkgreen: '#006400',
  darkred: '#8b0000',
  gold: '#ffd700',
  gray: '#808080',
  green: '#008000',
  grey: '#808080',
  lightblue: '#add8e6',
  lightgray: '#d3d3d3',
  lightgreen: '#90ee90',
  lime: '#00ff00',
  magenta: '#ff00ff',
  maroon: '#800000',
  navy: '#000080',
  olive: '#808000',
  orange: '#ffa500',
  pink: '#ffc0cb',
  purple: '#800080',
  red: '#ff0000',
  teal: '#008080',
  transparent: '#00000000',
  violet: '#ee82ee',
  white: '#ffffff',
  yellow: '#ffff00',
};

/** KaTeX writes TeX's small spaces as these texts. The widths are in eighteenths of an em. */
export const SPACES = new Map([
  ['\u200a', 1],
  ['\u2009', 3],
  ['\u2005', 4],
  ['\u2005\u200a', 5],
  ['\u00a0', 5],
  ['\u200a\u2063', -1],
  ['\u2009\u2063', -3],
  ['\u205f\u2063', -4],
  ['\u2005\u2063', -5],
]);

/** The combining character for each accent above. */
export const ACCENTS = new Map([
  ['ˋ', '\u0300'],
  ['ˊ', '\u0301'],
  ['^', '\u0302'],
  ['~', '\u0303'],
  ['ˉ', '\u0304'],
  ['˘', '\u0306'],
  ['˙', '\u0307'],
  ['¨', '\u0308'],
  ['˚', '\u030a'],
  ['˝', '\u030b'],
  ['ˇ', '\u030c'],
  ['↼', '\u20d0'],
  ['⇀', '\u20d1'],
  ['←', '\u20d6'],
  ['→', '\u20d7'],
  ['\u20d7', '\u20d7'],
  ['↔', '\u20e1'],
]);

export const ACCENTS_BELOW = new Map([
  ['~', '\u0330'],
  ['¸', '\u0327'],
  ['←', '\u20ee'],
  ['→', '\u20ef'],
  ['↔', '\u034d'],
]);

/** The template's name for each line or brace that spans its base. */
export const SPANS = new Map([
  ['‾', 'line'],
  ['⏞', 'brace'],
  ['⏟', 'brace'],
  ['⎴', 'bracket'],
  ['⎵', 'bracket'],
  ['⏠', 'paren'],
  ['⏡', 'paren'],
]);

/** The characters that a font can stretch, for those that KaTeX writes as delimiters. */
export const DELIMITERS = new Map([
  ['∣', '|'],
  ['∥', '‖'],
  ['<', '⟨'],
  ['>', '⟩'],
]);

export function emsOf(length = '0'): number {
  const [, amount, unit = ''] =
    /^([+-]?[\d.]+)(em|ex|pt|px)?$/.exec(length) ?? unsupported(`the length ${length}`);
  return Number(amount) * (EMS_PER_UNIT[unit] ?? 0);
}

export function colourOf(colour: string): string {
  if (/^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(colour)) return colour;
  const name = colour.toLowerCase();
  return (Object.hasOwn(COLOURS, name) && COLOURS[name]) || unsupported(`the colour ${colour}`);
}

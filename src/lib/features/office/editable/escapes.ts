import type { Piece } from './model';
import { aroundCore } from './thread-marks';

export type Setting = 'paragraph' | 'heading' | 'cell';

/** Stands for a piece that is not text. */
const OBJECT = '\ufffc';

/* Each of these matches one character that would be read as markup where it stands. */
const INLINE = [/[\\*`$~]/, /<(?=[a-zA-Z/!?]|[^\s>]{0,64}@)/, /&(?=#?\w{1,32};)/];
/** A heading, a quote, an item, the line under a heading, and the definition of a footnote. */
const LINE_START = [
  /^(?:#(?=#{0,5}(?: |$))|>|[-+](?= |$)|[-=](?=[-= ]*$))/,
  /(?<=^\d{1,9})[.)](?= |$)/,
  /(?<=^\ufffc):/,
];
const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');
const PATTERNS = {
  paragraph: anyOf(...INLINE, ...LINE_START),
  lines: anyOf(...INLINE, ...LINE_START, /\|/),
  heading: anyOf(...INLINE, /#$/),
  cell: anyOf(...INLINE, /\|/),
};
const PUNCTUATION = /[!-/:-@[-`{-~]/g;
const IN_WORD = /^[\p{L}\p{N}]_[\p{L}\p{N}]$/u;

/** The positions of brackets that are text as they are, such as those of `[1]`. `next` follows the text. */
function harmlessBrackets(text: string, next = ''): Set<number> {
  const pairs = [...(text + next).matchAll(/\[(?!\^)[^[\]]*\](?![(:])/g)].map(({ 0: pair, index }) => [
    index,
    index + pair.length - 1,
  ]);
  return new Set(pairs.filter(([, last = 0]) => last < text.length).flat());
}

/** The text of each piece, with a backslash before each sign that would otherwise be markup, and before few others. No line may begin or end with a space. */
export function escaped(pieces: Piece[], setting: Setting): string[] {
  const shown = pieces.map(({ kind, text }) =>
    // The spaces at the ends of code are written outside it.
    kind === 'text' || kind === 'break' ? text : kind === 'code' ? aroundCore(text, () => OBJECT) : OBJECT,
  );
  const whole = shown.join('');
  const pattern = PATTERNS[setting === 'paragraph' && whole.includes('\n') ? 'lines' : setting];
  const signs = new Set(Array.from(whole.matchAll(pattern), ({ index }) => index));
  let end = 0;
  return pieces.map((piece, position) => {
    const start = end;
    end += shown[position]?.length ?? 0;
    if (piece.kind !== 'text') return piece.text;
    const [before, after] = [pieces[position - 1], pieces[position + 1]];
    const brackets = harmlessBrackets(piece.text, whole[end]);
    return piece.text.replace(PUNCTUATION, (sign, index: number, text: string) => {
      // `\[…\]` and `\(…\)` are formulas, so one of each pair is written as an entity.
      if (sign === ']') return piece.link && !brackets.has(index) ? '&#93;' : sign;
      if (sign === '(') return index === 0 && before?.kind === 'note' ? '&#40;' : sign;
      const isMarkup =
        signs.has(start + index) ||
        (sign === '[' && !brackets.has(index)) ||
        (sign === '_' && !IN_WORD.test(text.slice(Math.max(index - 1, 0), index + 2))) ||
        (sign === '!' && index === text.length - 1 && !!after && (!!after.link || after.kind === 'note'));
      return isMarkup ? `\\${sign}` : sign;
    });
  });
}

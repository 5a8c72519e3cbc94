import type { Piece } from './model';

const PLAIN = '0123456789+-−=()';
const SIGNS = { sup: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾', sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎' };
/** The endings of ordinal numbers, and signs that read the same on the line. */
const ON_THE_LINE = /^\s*(st|nd|rd|th|e|er|re|ème|[^\p{L}\p{N}]*)\s*$/u;
const ESCAPED_IN_TEX: Record<string, string> = { '\\': '\\textbackslash ', '^': 'ˆ', '~': '˜', '`': '‘' };

/** Markdown has no raised or lowered text. Digits have characters of their own, and the rest becomes a formula. */
export function scripted(text: string, script: 'sup' | 'sub'): Piece {
  const signs = Array.from(text, (character) =>
    character === ' ' ? ' ' : SIGNS[script][PLAIN.indexOf(character)],
  );
  if (signs.every(Boolean)) return { kind: 'text', text: signs.join('') };
  if (script === 'sup' ? ON_THE_LINE.test(text) : !/[\p{L}\p{N}]/u.test(text)) return { kind: 'text', text };
  const escaped = text.replace(/[{}#$%&_\\^~`]/g, (sign) => ESCAPED_IN_TEX[sign] ?? `\\${sign}`);
  return { kind: 'math', text: `${script === 'sup' ? '^' : '_'}{\\text{${escaped}}}` };
}

/** Writes formulas, and raised or lowered text, for the converters that make Markdown. */

const PLAIN = '0123456789+-−=()';
const SIGNS = { sup: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾', sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎' };
/** The endings of ordinal numbers, and signs that read the same on the line. */
const ON_THE_LINE = /^\s*(st|nd|rd|th|e|er|re|ème|[^\p{L}\p{N}]*)\s*$/u;
const ESCAPED_IN_TEX: Record<string, string> = { '\\': '\\textbackslash ', '^': 'ˆ', '~': '˜', '`': '‘' };

export function texText(text: string): string {
  return `\\text{${text.replace(/[{}#$%&_\\^~`]/g, (sign) => ESCAPED_IN_TEX[sign] ?? `\\${sign}`)}}`;
}

/** A formula within a line. `after` is the Markdown that follows it. */
export function inlineFormula(source: string, after: string, inCell: boolean): string {
  let tex = source.trim().replace(/\\$/, '\\ {}');
  if (inCell) tex = tex.replaceAll('\\|', '\\Vert ').replaceAll('|', '\\vert ').trim();
  // A dollar before a word may be a price or a variable.
  return /^[\w({$]/.test(after) ? `\\(${tex}\\)` : `$${tex}$`;
}

/** Markdown has no raised or lowered text. Digits have characters of their own, and the rest becomes a formula. */
export function scripted(text: string, script: 'sup' | 'sub'): { kind: 'text' | 'math'; text: string } {
  const signs = Array.from(text, (character) =>
    character === ' ' ? ' ' : SIGNS[script][PLAIN.indexOf(character)],
  );
  if (signs.every(Boolean)) return { kind: 'text', text: signs.join('') };
  if (script === 'sup' ? ON_THE_LINE.test(text) : !/[\p{L}\p{N}]/u.test(text)) return { kind: 'text', text };
  return { kind: 'math', text: `${script === 'sup' ? '^' : '_'}{${texText(text)}}` };
}

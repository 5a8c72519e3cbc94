/** Escapes text so that a Markdown viewer shows it literally. */

import { formulaSource } from '$lib/markdown/katex-options';
import type { Formula } from '$lib/markdown/nodes';
import { cellFormula } from '$lib/markdown/tables';

/** Marks that could start markup. Those that cannot, as in `a * b` and `snake_case`, are left readable. */
const INLINE_MARKS = /[\\`[\]~|$]|&(?=#?\w+;)|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const LINE_MARKS = /^(?:\d+(?=[.)](?:\s|$))|(?=[#>=+-]|\* ))/gm;

/**
 * In TeX, escaped brackets delimit a formula. So only a plain label's closing bracket keeps its backslash, and
 * others become an entity.
 */
const CLOSING_BRACKET = /\\\[[\p{L}\p{N}][\p{L}\p{N} ,.]*\\\]|\\[^]/gu;

/**
 * Escapes inline markup. `<` becomes an entity, because a backslash after a bare web address would be read as part
 * of it.
 */
export function escapeText(text: string): string {
  return text
    .replace(INLINE_MARKS, '\\$&')
    .replace(CLOSING_BRACKET, (escape) => (escape === '\\]' ? '&#93;' : escape))
    .replace(/<(?!\s)/g, '&lt;');
}

export function escapeLine(text: string): string {
  return escapeText(text.replace(/\s+/g, ' ').trim());
}

/** Keeps the line breaks of inline Markdown, and keeps its lines from starting blocks. */
export function paragraph(inline: string): string {
  const lines = inline.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).join('  \n').replace(LINE_MARKS, '$&\\');
}

/** How much of the preceding text `needsSpaceBetween` needs. A longer word is assumed to be a web address. */
export const LOOKBEHIND_LENGTH = 2000;

/** Whether two pieces would be misread if they touched, for example as an image, a link or a broken code span. */
export function needsSpaceBetween(before: string, after: string): boolean {
  if (after.startsWith('[')) return before.endsWith('!');
  if (after.startsWith('(')) return /\[\^\d+\]$/.test(before.slice(-12));
  if (after.startsWith(':')) return /(?:^|\n)\s*\[\^\d+\]$/.test(before.slice(-24));
  if (after.startsWith('$')) return before.endsWith('$');
  const lastWord = before.slice(before.lastIndexOf(' ') + 1);
  const mayBeAddress = lastWord.length >= LOOKBEHIND_LENGTH || /:\/\/|www\./i.test(lastWord);
  return after.startsWith('`') && (before.endsWith('`') || mayBeAddress);
}

function ticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function fenced(text: string, language = ''): string {
  const ticks = ticksAround(text, 3);
  return `${ticks}${language.replace(/[^\w+#.-]/g, '')}\n${text}\n${ticks}`;
}

export function codeSpan(text: string): string {
  const ticks = ticksAround(text, 1);
  const pad = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return ticks + pad + text.replaceAll('\n', ' ') + pad + ticks;
}

export function destination(address: string): string {
  return address.replace(/[\s<>\\|`"]/g, encodeURIComponent).replace(/[()]/g, '\\$&');
}

/**
 * Writes a formula. A viewer without math reads it as Markdown, so spaces, which TeX ignores, are added to break
 * up tags and links.
 */
export function formula({ tex, display }: Formula, ownLines: boolean): string {
  if (/`|~~~/.test(tex)) return ownLines ? fenced(tex, 'math') : codeSpan(tex);
  const spaced = tex.replace(/<(?=\S)|\](?=[([:])/g, '$& ');
  return ownLines ? `$$\n${spaced}\n$$` : formulaSource(spaced.replaceAll('\n', ' '), display);
}

/**
 * Spells a formula's bars as `\vert` and `\Vert` for a table cell, where TeX's double bar would be read as an
 * escaped pipe.
 */
export function withNamedBars(tex: string): string {
  if (!tex.includes('\\|') && cellFormula(tex.replace('|', '\\|')) === tex) return tex;
  return tex.replace(/\\[^]|\|/g, (mark) => ({ '|': '\\vert ', '\\|': '\\Vert ' })[mark] ?? mark).trim();
}

/**
 * Writes a footnote. A viewer without footnotes reads it as a link definition, so a zero-width space goes before
 * anything that looks like an address or a block.
 */
export function footnote(number: number, content: string, startsWithParagraph: boolean): string {
  const unseen = '&#8203;';
  const lead = startsWithParagraph ? (/^(?!\[)\S*:\S/.test(content) ? unseen : '') : `${unseen}\n\n`;
  return `[^${number}]: ${(lead + content).replace(/\n(?!\n)/g, '\n    ')}`;
}

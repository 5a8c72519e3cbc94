/** Spells text so that a Markdown viewer shows it, and does nothing else with it. */

import { formulaSource } from '$lib/markdown/katex-options';
import type { Formula } from '$lib/markdown/nodes';
import { cellFormula } from '$lib/markdown/tables';

/** Marks that could start markup. Those that cannot, as in `a * b` and `snake_case`, are left readable. */
const INLINE_MARKS = /[\\`[\]~|$]|&(?=#?\w+;)|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const LINE_MARKS = /^(?:\d+(?=[.)](?:\s|$))|(?=[#>=+-]|\* ))/gm;

/** Escaped, a pair of brackets is also how TeX sets off a formula. Only that of a plain label is safe from being read so. */
const CLOSING_BRACKET = /\\\[[\p{L}\p{N}][\p{L}\p{N} ,.]*\\\]|\\[^]/gu;

/** Tags get an entity, because a bare web address would swallow a backslash. */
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

/** The end of what is written that `clash` needs to see. A word that is longer may be an address. */
export const LOOKBEHIND_LENGTH = 2000;

/** Whether two pieces would read as something else side by side: an image, a link, or a broken code span. */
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

/** A viewer without math reads a formula as Markdown. Spaces, which TeX ignores, keep tags and links out. */
export function formula({ tex, display }: Formula, ownLines: boolean): string {
  if (/`|~~~/.test(tex)) return ownLines ? fenced(tex, 'math') : codeSpan(tex);
  const spaced = tex.replace(/<(?=\S)|\](?=[([:])/g, '$& ');
  return ownLines ? `$$\n${spaced}\n$$` : formulaSource(spaced.replaceAll('\n', ' '), display);
}

/** In a table, a pipe must be escaped and TeX's double bar looks like one that is, so bars go by their names. */
export function withNamedBars(tex: string): string {
  if (!tex.includes('\\|') && cellFormula(tex.replace('|', '\\|')) === tex) return tex;
  return tex.replace(/\\[^]|\|/g, (mark) => ({ '|': '\\vert ', '\\|': '\\Vert ' })[mark] ?? mark).trim();
}

/** A viewer without footnotes takes a note for a link's definition, so none may begin like an address or a block. */
export function footnote(number: number, content: string, startsWithParagraph: boolean): string {
  const unseen = '&#8203;';
  const lead = startsWithParagraph ? (/^(?!\[)\S*:\S/.test(content) ? unseen : '') : `${unseen}\n\n`;
  return `[^${number}]: ${(lead + content).replace(/\n(?!\n)/g, '\n    ')}`;
}

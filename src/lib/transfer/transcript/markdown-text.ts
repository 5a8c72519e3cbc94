/** Spells text so that a Markdown viewer shows it, and does nothing else with it. */

/** Marks that could start markup. Those that cannot, as in `a * b` and `snake_case`, are left readable. */
const INLINE_MARKS = /[\\`[\]~|]|&(?=#?\w+;)|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const LINE_MARKS = /^(?:\d+(?=[.)](?:\s|$))|(?=[#>=+-]|\* ))/gm;

/** Tags get an entity, because a bare web address would swallow a backslash. */
export function escapeText(text: string): string {
  return text.replace(INLINE_MARKS, '\\$&').replace(/<(?!\s)/g, '&lt;');
}

export function escapeLine(text: string): string {
  return escapeText(text.replace(/\s+/g, ' ').trim());
}

/** Keeps the line breaks of inline Markdown, and keeps its lines from starting blocks. */
export function paragraph(inline: string): string {
  const lines = inline.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).join('  \n').replace(LINE_MARKS, '$&\\');
}

/** Whether two pieces would read as something else side by side: an image, or a broken code span. */
export function clash(before: string, after: string): boolean {
  if (after.startsWith('[')) return before.endsWith('!');
  return after.startsWith('`') && /(?:`|(?::\/\/|www\.)\S*)$/i.test(before);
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
export function formula(tex: string, ownLines: boolean): string {
  if (/`|~~~/.test(tex)) return ownLines ? fenced(tex, 'math') : codeSpan(tex);
  const spaced = tex.replace(/<(?=\S)|\](?=[([:])/g, '$& ');
  return ownLines ? `$$\n${spaced}\n$$` : `$${spaced.replaceAll('\n', ' ')}$`;
}

import { markdownLink } from '../../markdown';

/** The formatting that carries meaning. Fonts, sizes and colours are left out. */
export interface Marks {
  /** What sets the text apart, such as "Hidden" or "Deleted by Ada". */
  label?: string;
  link?: string;
  strike?: boolean;
  highlight?: boolean;
  underline?: boolean;
  bold?: boolean;
  italic?: boolean;
  script?: 'sup' | 'sub';
}

/** A stretch of a paragraph with the same formatting. */
export interface Span {
  text: string;
  marks: Marks;
  /** The text is already Markdown, such as an equation or a picture. */
  markup?: boolean;
}

/** Outermost first. */
const NESTING = ['label', 'link', 'strike', 'highlight', 'underline', 'bold', 'italic', 'script'] as const;
const EMPHASES = ['highlight', 'underline', 'bold', 'italic'] as const;

const WRAPPERS: Record<keyof Marks, (text: string, value: string) => string> = {
  label: (text, label) => `[${label}: ${text}]`,
  link: markdownLink,
  strike: (text) => `~~${text}~~`,
  highlight: (text) => `<mark>${text}</mark>`,
  underline: (text) => `<u>${text}</u>`,
  bold: (text) => `**${text}**`,
  italic: (text) => `*${text}*`,
  script: (text, tag) => `<${tag}>${text}</${tag}>`,
};

/** Two characters of one word, in a script that puts spaces between words. */
const INSIDE_WORD = /^[\p{Lu}\p{Ll}\p{Nd}]{2}$/u;

/** Writes a paragraph's spans as Markdown. Neighbours with the same mark share one pair of signs. */
export function writeSpans(spans: Span[]): string {
  const copies = spans.filter(({ text }) => text).map((span) => ({ ...span, marks: { ...span.marks } }));
  for (const { marks } of copies) if (marks.link) marks.underline = false;
  for (const emphasis of EMPHASES) dropNoise(copies, emphasis);
  return write(copies, 0).trim();
}

/** Escapes only what would be taken for the markup that readers write, so that phrases can still be searched for. */
export function escapeText(text: string): string {
  return text.replace(/~(?=~)|\[(?=\^)|<(?=\/?(?:su[pb]|u|mark|br|table|t[rd])>)/g, '\\$&');
}

function write(spans: Span[], depth: number): string {
  const mark = NESTING[depth];
  if (!mark)
    return groupsOf(spans, ({ markup }) => markup)
      .map((group) => (group[0].markup ? textOf(group) : escapeText(textOf(group))))
      .join('');
  return groupsOf(spans, ({ marks }) => marks[mark])
    .map((group) => {
      const [text, value] = [write(group, depth + 1), group[0].marks[mark]];
      const core = text.trim();
      if (!value || !core) return text;
      // Markdown's signs must touch the text that they mark.
      const start = text.length - text.trimStart().length;
      return text.slice(0, start) + WRAPPERS[mark](core, String(value)) + text.slice(start + core.length);
    })
    .join('');
}

/** Removes emphasis that has no word in it or that would split a word, which a search would then miss. */
function dropNoise(spans: Span[], emphasis: (typeof EMPHASES)[number]): void {
  const groups = groupsOf(spans, ({ marks }) => marks[emphasis]);
  const splitsWord = (before: Span | undefined, after: Span | undefined): boolean =>
    before?.marks.script === after?.marks.script &&
    before?.marks.label === after?.marks.label &&
    INSIDE_WORD.test(`${before?.text.at(-1) ?? ''}${after?.text[0] ?? ''}`);
  groups.forEach((group, index) => {
    if (!group[0].marks[emphasis]) return;
    const hasWord = group.some(({ text, markup }) => !markup && /[\p{L}\p{N}]/u.test(text));
    const splits =
      splitsWord(groups[index - 1]?.at(-1), group[0]) || splitsWord(group.at(-1), groups[index + 1]?.[0]);
    if (!hasWord || splits) for (const { marks } of group) marks[emphasis] = false;
  });
}

function groupsOf(spans: Span[], keyOf: (span: Span) => unknown): [Span, ...Span[]][] {
  const groups: [Span, ...Span[]][] = [];
  for (const span of spans) {
    const last = groups.at(-1);
    if (last && (keyOf(last[0]) || false) === (keyOf(span) || false)) last.push(span);
    else groups.push([span]);
  }
  return groups;
}

function textOf(spans: Span[]): string {
  return spans.map(({ text }) => text).join('');
}

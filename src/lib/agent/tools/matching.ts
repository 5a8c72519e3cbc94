/** Finds a query in a text. It runs in a worker, since a regular expression can take any length of time. */
import { fold, unfold, type Span } from '$lib/search/fold';

export interface Match {
  /** Counted from 1. */
  line: number;
  /** The match with some of the text around it, on one line. */
  excerpt: string;
}

export interface Matches {
  first: Match[];
  /** How many lines have a match, including those that are not in `first`. */
  count: number;
}

const EXCERPT_LENGTH = 200;

/** What a document's Markdown has that its reader does not see: emphasis, escapes, links and the tags of raised text. */
const MARKUP = /[*~\\[]|\]\([^\s)]*\)|<\/?su[bp]>/.source;
const DOCUMENT_GAP = `(?:${MARKUP})*(?:\\s|<br>)(?:\\s|<br>|${MARKUP})*`;
/** A page may break a word, with a hyphen or, as in Chinese, without one. */
const UNSEEN = `(?:-?\\n|${MARKUP})`;
const IN_WORD = `${UNSEEN}*`;
/** It is not always known whether a hyphen belongs to its word or only broke it at the end of a line. */
const BETWEEN_LETTERS = `[-‐]?${IN_WORD}`;
/** A number may be shown with its thousands set apart, as in 4,206 or 4.206 or 4 206. */
const BETWEEN_THOUSANDS = `[,.'’ ]?${IN_WORD}`;
/** Folding takes Korean and voiced Japanese syllables apart. These are the parts that end one. */
const REST_OF_SYLLABLE = String.raw`[\u1160-\u11ff\u3099\u309a]`;
const TYPESET_QUOTES: Record<string, string> = { "'": "['‘’]", '"': '["“”„]' };

function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

function documentWordPattern(word: string): string {
  const characters = [...word.replace(/(?<=\p{L})[-‐](?=\p{L})|(?<=\d),(?=(?:\d{3})+(?!\d))/gu, '')];
  return characters
    .map((each, at) => {
      const own = TYPESET_QUOTES[each] ?? escaped(each);
      if (at === 0) return own;
      const fromBefore = characters.slice(at - 1).join('');
      if (/^\p{L}{2}/u.test(fromBefore)) return BETWEEN_LETTERS + own;
      if (/^\d(?:\d{3})+(?!\d)/.test(fromBefore)) return BETWEEN_THOUSANDS + own;
      const isDecimalMark = /^\d[.,]\d\d?(?!\d)/.test(fromBefore);
      // A gap that could hold the sign after it would make a run of asterisks take exponential time.
      return isDecimalMark ? `${IN_WORD}[.,]` : `(?:(?!${own})${UNSEEN})*${own}`;
    })
    .join('');
}

/** Matches a phrase in folded text, so in any letter case and with any accents, wherever lines break in it. */
export function phrasePattern(phrase: string, inDocument: boolean): RegExp {
  const words = (fold(phrase) || phrase).split(/(?<=\S)\s+(?=\S)/);
  const source = inDocument
    ? words.map(documentWordPattern).join(DOCUMENT_GAP)
    : words.map(escaped).join('\\s+');
  return new RegExp(`${source}(?!${REST_OF_SYLLABLE})`, 'giu');
}

/** Matches in any letter case, with `^` and `$` at each line. Throws a SyntaxError for a bad expression. */
export function regexPattern(expression: string): RegExp {
  const source = expression.replace(/^\(\?i\)/, '');
  // Unicode mode refuses the needless escapes that other languages allow, so it is used only where it is needed.
  return new RegExp(source, /\\[pP]\{|\\u\{|[\u{10000}-\u{10ffff}]/u.test(source) ? 'gimu' : 'gim');
}

function endOfLine(text: string, from: number): number {
  return (text.indexOf('\n', from) + 1 || text.length + 1) - 1;
}

function excerptOf(text: string, match: Span): string {
  const lineStart = match.from > 0 ? text.lastIndexOf('\n', match.from - 1) + 1 : 0;
  const from = Math.max(lineStart, match.from - EXCERPT_LENGTH / 2);
  const to = Math.min(from + EXCERPT_LENGTH, endOfLine(text, Math.max(match.to - 1, match.from)));
  return text.slice(from, to).replace(/\s+/g, ' ').trim().toWellFormed();
}

/** A phrase that runs over a line's end may reach past the start of the next match, which `unfold` does not allow. */
function withoutOverlaps(spans: Span[]): Span[] {
  return spans.map(({ from, to }, at) => ({ from, to: Math.min(to, spans[at + 1]?.from ?? to) }));
}

/** Finds at most one match for each line, and describes the first `most`. A phrase's pattern needs `folded`. */
export function findMatches(original: string, pattern: RegExp, most: number, folded: boolean): Matches {
  const text = folded ? fold(original) : original;
  const spans: (Span & { line: number })[] = [];
  let [count, line, lineEnd] = [0, 1, endOfLine(text, 0)];
  pattern.lastIndex = 0;
  for (let found = pattern.exec(text); found && found.index < text.length; found = pattern.exec(text)) {
    const { index, 0: matched } = found;
    while (index > lineEnd) [line, lineEnd] = [line + 1, endOfLine(text, lineEnd + 1)];
    if (count++ < most) spans.push({ line, from: index, to: index + matched.length });
    pattern.lastIndex = lineEnd + 1;
  }
  const first = (folded ? [...unfold(original, withoutOverlaps(spans))] : spans).map((span, at) => ({
    line: spans[at]?.line ?? 0,
    excerpt: excerptOf(original, span),
  }));
  return { first, count };
}

/** Finds a query in a text. It runs in a worker, since a regular expression can take any length of time. */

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
const IN_WORD = `(?:-?\\n|${MARKUP})*`;
/** It is not always known whether a hyphen belongs to its word or only broke it at the end of a line. */
const BETWEEN_LETTERS = `[-‐]?${IN_WORD}`;
const TYPESET_QUOTES: Record<string, string> = { "'": "['‘’]", '"': '["“”„]' };

function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

function documentWordPattern(word: string): string {
  const characters = [...word.replace(/(?<=\p{L})[-‐](?=\p{L})/gu, '')];
  const gapBefore = (at: number): string =>
    /^\p{L}{2}$/u.test(`${characters[at - 1]}${characters[at]}`) ? BETWEEN_LETTERS : IN_WORD;
  return characters
    .map((each, at) => (at > 0 ? gapBefore(at) : '') + (TYPESET_QUOTES[each] ?? escaped(each)))
    .join('');
}

/** Matches a phrase in any letter case, wherever lines break in it. */
export function phrasePattern(phrase: string, inDocument: boolean): RegExp {
  const words = phrase.split(/(?<=\S)\s+(?=\S)/);
  const source = inDocument
    ? words.map(documentWordPattern).join(DOCUMENT_GAP)
    : words.map(escaped).join('\\s+');
  return new RegExp(source, 'giu');
}

/** Matches in any letter case, with `^` and `$` at each line. Throws a SyntaxError for a bad expression. */
export function regexPattern(expression: string): RegExp {
  const source = expression.replace(/^\(\?i\)/, '');
  // Unicode mode refuses the needless escapes that other languages allow, so it is used only where it is needed.
  return new RegExp(source, /\\[pP]\{|\\u\{|[\u{10000}-\u{10ffff}]/u.test(source) ? 'gimu' : 'gim');
}

/** Finds at most one match for each line, and describes the first `most`. */
export function findMatches(text: string, pattern: RegExp, most: number): Matches {
  const matches: Matches = { first: [], count: 0 };
  const endOfLine = (from: number): number => (text.indexOf('\n', from) + 1 || text.length + 1) - 1;
  let [line, lineStart, lineEnd] = [1, 0, endOfLine(0)];
  pattern.lastIndex = 0;
  for (let found = pattern.exec(text); found && found.index < text.length; found = pattern.exec(text)) {
    const { index, 0: matched } = found;
    while (index > lineEnd) [line, lineStart, lineEnd] = [line + 1, lineEnd + 1, endOfLine(lineEnd + 1)];
    if (matches.count++ < most) {
      const from = Math.max(lineStart, index - EXCERPT_LENGTH / 2);
      const to = Math.min(from + EXCERPT_LENGTH, endOfLine(index + Math.max(matched.length - 1, 0)));
      matches.first.push({ line, excerpt: text.slice(from, to).replace(/\s+/g, ' ').trim().toWellFormed() });
    }
    pattern.lastIndex = lineEnd + 1;
  }
  return matches;
}

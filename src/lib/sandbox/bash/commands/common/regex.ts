/** The patterns of grep, sed and awk, translated for JavaScript's engine and for RE2. */
import { RE2JS } from 're2js';
import { toBytes, toRawText } from '../../text/bytes';

export type Dialect = 'fixed' | 'basic' | 'extended' | 'awk' | 'perl';

export interface Match {
  start: number;
  end: number;
  /** The whole match, then each group. */
  groups: (string | undefined)[];
  /** Where each of those starts, under `locatesGroups`. */
  starts?: (number | undefined)[];
}

export interface PatternOptions {
  ignoreCase?: boolean;
  /** Whether `^` and `$` match at each line. */
  multiline?: boolean;
  whole?: 'word' | 'line';
  /** Whether the text has one character for each byte, as in the C locale. */
  isBytewise?: boolean;
  locatesGroups?: boolean;
}

const ALNUM = String.raw`\p{L}\p{Nd}`;
const SPACE = String.raw`\t-\r \u{1680}\u{2000}-\u{2006}\u{2008}-\u{200a}\u{2028}\u{2029}\u{205f}\u{3000}`;
const GRAPH = String.raw`\p{L}\p{M}\p{N}\p{P}\p{S}`;
/** Bytes that are not UTF-8 (see text/bytes.ts) match no class. */
const RAW = String.raw`\u{0dc80}-\u{0dcff}`;
const WORD = `[${ALNUM}_]`;
const CLASSES: Record<string, string> = {
  alpha: String.raw`\p{L}`,
  digit: '0-9',
  alnum: ALNUM,
  upper: String.raw`\p{Lu}`,
  lower: String.raw`\p{Ll}`,
  space: SPACE,
  blank: String.raw` \t`,
  punct: String.raw`\p{P}\p{S}`,
  cntrl: String.raw`\p{Cc}`,
  graph: GRAPH,
  print: String.raw`${GRAPH}\p{Zs}`,
  xdigit: '0-9A-Fa-f',
};
const [WORD_START, WORD_END] = [`(?<!${WORD})(?=${WORD})`, `(?<=${WORD})(?!${WORD})`];
const WORD_EDGE = `(?:${WORD_START}|${WORD_END})`;
const GNU_ESCAPES: Record<string, string> = {
  w: WORD,
  W: `[^${ALNUM}_${RAW}]`,
  s: `[${SPACE}]`,
  S: `[^${SPACE}${RAW}]`,
  b: WORD_EDGE,
  B: `(?!${WORD_EDGE})`,
  '<': WORD_START,
  '>': WORD_END,
  '`': '(?<![^])',
  "'": '(?![^])',
};
const PERL_ESCAPES: Record<string, string> = {
  A: '^',
  z: '$',
  Z: '$',
  h: '[ \\t]',
  e: '\\x1b',
  K: '(?<kept>)',
};
const BRACKET = String.raw`\[\^?\]?(?:\[:\w+:\]|[^\]])*\]`;
const ESCAPING_BRACKET = String.raw`\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]`;
const TOKENS = {
  basic: new RegExp(String.raw`${BRACKET}|\\\{\d*,?\d*\\\}|\\?[^]`, 'gu'),
  extended: new RegExp(String.raw`${BRACKET}|\{(?:\d+,?\d*|,\d+)\}|\\?[^]`, 'gu'),
  awk: new RegExp(String.raw`${ESCAPING_BRACKET}|\{(?:\d+,?\d*|,\d+)\}|\\?[^]`, 'gu'),
  perl: new RegExp(
    String.raw`\\Q[^]*?(?:\\E|$)|\\[pPx]\{\w+\}|${ESCAPING_BRACKET}|\{\d+,?\d*\}|\\?[^]`,
    'gu',
  ),
};

const literal = (text: string): string =>
  text.replace(/[^\w]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

function bracket(token: string, escape?: (text: string) => string): string {
  const negated = token[1] === '^';
  const body = token.slice(negated ? 2 : 1, -1);
  if (/^:\w+:$/.test(body)) throw new Error(`character class syntax is [[${body}]], not [${body}]`);
  if (/\[([.=]).+\1\]/.test(body)) throw new Error(`${token} is not supported`);
  const items = body.match(escape ? /\[:\w+:\]|\\[pPx]\{\w+\}|\\?[^]/gu : /\[:\w+:\]|[^]/gu) ?? [];
  const members = items.map((item, index) => {
    if (item.startsWith('[:')) return CLASSES[item.slice(2, -2)] ?? invalid('invalid character class');
    if (item === '-' && index > 0 && index < items.length - 1)
      return /^(\[:|\\[wsd])/.test(items[index - 1] ?? '') ? literal(item) : item;
    return escape && item[0] === '\\' ? escape(item) : literal(item);
  });
  return negated ? `[^${members.join('')}${RAW}]` : `[${members.join('')}]`;
}

function invalid(problem: string): never {
  throw new Error(problem);
}

function fromPosix(pattern: string, dialect: 'basic' | 'extended' | 'awk'): string {
  const tokens = pattern.match(TOKENS[dialect]) ?? [];
  const isBasic = dialect === 'basic';
  /** One entry for each atom with its repetitions, and for each `|` and open `(`. */
  const parts: string[] = [];
  for (const [index, given] of tokens.entries()) {
    // A basic pattern has the backslashes the other way round.
    let token = given;
    if (isBasic && /^\\?[(){|+?]/.test(given))
      token = given[0] === '\\' ? given.replaceAll('\\', '') : `\\${given}`;
    const last = parts.at(-1);
    const atStart = last === undefined || last === '(' || last === '|';
    if (/^([*+?]|\{.+)$/.test(token)) {
      const repeat = token.replace('{,', '{0,');
      if (atStart || last === '^') parts.push(isBasic || dialect === 'awk' ? literal(token) : '');
      else
        parts.push(
          /^(\w|\\u\{\w+\}|\[[^\]]*\])$/.test(last) ? parts.pop() + repeat : `(?:${parts.pop()})${repeat}`,
        );
    } else if (token === ')' && parts.includes('('))
      parts.push(`${parts.splice(parts.lastIndexOf('(')).join('')})`);
    else if (token === '(' || token === '|') parts.push(token);
    else if (token === '^') parts.push(isBasic && !atStart ? literal(token) : token);
    else if (token === '$')
      parts.push(isBasic && !/^(\\[)|])?$/.test(tokens[index + 1] ?? '') ? literal(token) : token);
    else if (token === '.') parts.push(`[^${RAW}]`);
    else if (token === '[' || token === '\\' || (isBasic && /^[){]$/.test(token)))
      invalid(`unmatched ${given}`);
    else if (token[0] === '[')
      parts.push(bracket(token, dialect === 'awk' ? (item) => literal(item.slice(1)) : undefined));
    else if (token[0] !== '\\') parts.push(literal(token));
    else if (/\\[1-9]/.test(token)) parts.push(`(?:${token})`);
    else
      parts.push(
        GNU_ESCAPES[dialect === 'awk' && token === '\\y' ? 'b' : token.slice(1)] ?? literal(token.slice(1)),
      );
  }
  if (parts.includes('(')) invalid('unmatched (');
  return parts.join('');
}

function fromPerl(pattern: string, isSpaced: boolean): string {
  const escape = (token: string): string =>
    /^\\[a-z\d]/i.test(token) ? token.replace(/^\\x\{/, '\\u{') : literal(token.slice(1));
  const tokens =
    pattern.replace(/\\\\|\\x([\da-f]{2})/gi, (all, hex) => (hex ? `\\x{${hex}}` : all)).match(TOKENS.perl) ??
    [];
  let [source, inComment] = ['', false];
  for (const token of tokens) {
    inComment = isSpaced && (token === '#' || (inComment && token !== '\n'));
    if (inComment || (isSpaced && /^\s$/.test(token))) continue;
    if (token.startsWith('\\Q')) source += literal(token.slice(2).replace(/\\E$/, ''));
    else if (token[0] === '\\') source += PERL_ESCAPES[token.slice(1)] ?? escape(token);
    else if (/^\[./s.test(token)) source += bracket(token, escape);
    else source += token === '.' ? `[^\\n${RAW}]` : /^[{}\]]$/.test(token) ? literal(token) : token;
  }
  if (/\\K/.test(pattern) && /\\[1-9]/.test(pattern)) invalid('\\K with a back-reference is not supported');
  return source.replaceAll('(?P<', '(?<');
}

/** From this length, JavaScript's engine is too slow on `.*`, which it tries again from each character. */
const LONG_TEXT = 2000;

export class Pattern {
  private readonly native: RegExp;
  /** RE2 finds the longest alternative, as POSIX asks, and takes linear time. It has no lookaround or back-references. */
  private readonly linear: (() => RE2JS) | undefined;
  private readonly hasRepeatedGroup: boolean;
  private readonly hasWildcard: boolean;
  private readonly wantsLongest: boolean;
  private readonly longer = new Map<number, RegExp>();

  constructor(pattern: string, dialect: Dialect, options: PatternOptions = {}) {
    if (options.isBytewise) pattern = toRawText(toBytes(pattern));
    const [prefix = '', modes = ''] = (dialect === 'perl' && /^\(\?([imsx]+)\)/.exec(pattern)) || [];
    const ignoreCase = options.ignoreCase || modes.includes('i');
    if (ignoreCase && dialect !== 'fixed') pattern = pattern.replace(/\[:(upper|lower):\]/g, '[:alpha:]');
    let source = literal(pattern);
    if (ignoreCase && dialect === 'perl' && /\\p\{L[ult]\}/i.test(pattern))
      throw new Error('a property of letter case is not supported when case is ignored');
    if (dialect === 'perl') source = fromPerl(pattern.slice(prefix.length), modes.includes('x'));
    else if (dialect !== 'fixed') source = fromPosix(pattern, dialect);
    if (modes.includes('s')) source = source.replaceAll(`[^\\n${RAW}]`, `[^${RAW}]`);
    this.hasWildcard = [`[^${RAW}]`, `[^\\n${RAW}]`].some(
      (dot) => source.includes(`${dot}*`) || source.includes(`${dot}+`),
    );
    // No class leaves out the bytes any more, and an escape such as `\x80` names one.
    if (options.isBytewise)
      source = source.replaceAll(`${RAW}]`, '\\u{10ffff}]').replace(/\\u\{(?=[89a-f][\da-f]\})/gi, '$&dc');
    this.hasRepeatedGroup = /\)[*+{]/.test(source);
    this.wantsLongest = dialect !== 'perl' && source.replaceAll(WORD_EDGE, '').includes('|');
    if (options.whole === 'word') source = `(?<!${WORD})(?:${source})(?!${WORD})`;
    if (options.whole === 'line') source = `^(?:${source})$`;
    // JavaScript's own flag would also take a carriage return for the end of a line.
    if (options.multiline || modes.includes('m'))
      source = source.replace(/(?<!\[)\^|\$/g, (anchor) => (anchor === '^' ? '(?<![^\\n])' : '(?![^\\n])'));
    const hasIndices = options.locatesGroups || source.includes('(?<kept>');
    try {
      this.native = new RegExp(source, `gu${ignoreCase ? 'i' : ''}${hasIndices ? 'd' : ''}`);
    } catch {
      throw new Error(`invalid or unsupported pattern: ${pattern}`);
    }
    if (
      (this.hasRepeatedGroup || this.hasWildcard || this.wantsLongest) &&
      !/\(\?[^:]|\\[1-9]/.test(source)
    ) {
      const flags =
        (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0) | (dialect === 'perl' ? 0 : RE2JS.LONGEST_MATCH);
      let compiled: RE2JS | undefined;
      this.linear = () => (compiled ??= RE2JS.compile(source.replaceAll('\\u{', '\\x{'), flags));
    }
  }

  test(text: string): boolean {
    if (this.linear && this.mayBacktrack(text)) return this.linear().matcher(text).find();
    this.native.lastIndex = 0;
    return this.native.test(text);
  }

  find(text: string, from = 0): Match | undefined {
    if (this.linear && this.mayBacktrack(text)) return this.findLinear(this.linear(), text, from);
    this.native.lastIndex = from;
    let found = this.native.exec(text);
    if (!found) return undefined;
    if (this.linear && this.wantsLongest) return this.findLinear(this.linear(), text, found.index);
    if (this.wantsLongest) found = this.lengthen(found);
    const end = found.index + found[0].length;
    const start = found.indices?.groups?.kept?.[0] ?? found.index;
    found[0] = text.slice(start, end);
    return { start, end, groups: found, starts: found.indices?.map((span) => span?.[0]) };
  }

  /** Every match from left to right. An empty one does not count right after another. */
  *findAll(text: string): Generator<Match> {
    for (let from = 0, previous = -1; from <= text.length;) {
      const match = this.find(text, from);
      if (!match) return;
      const isEmpty = match.start === match.end;
      if (!isEmpty || match.start !== previous) yield match;
      previous = match.end;
      from = match.end + (isEmpty ? ((text.codePointAt(match.end) ?? 0) > 0xffff ? 2 : 1) : 0);
    }
  }

  /** Replaces the matches numbered `first` to `last`, counting from 1. */
  replace(
    text: string,
    first: number,
    last: number,
    make: (match: Match) => string,
  ): { text: string; count: number } {
    let [result, position, number] = ['', 0, 0];
    for (const match of this.findAll(text)) {
      if (++number < first) continue;
      result += text.slice(position, match.start) + make(match);
      position = match.end;
      if (number >= last) break;
    }
    return { text: result + text.slice(position), count: Math.max(0, number - first + 1) };
  }

  private mayBacktrack(text: string): boolean {
    return this.hasRepeatedGroup || (this.hasWildcard && text.length >= LONG_TEXT);
  }

  private findLinear(linear: RE2JS, text: string, from: number): Match | undefined {
    const matcher = linear.matcher(text);
    if (!matcher.find(from)) return undefined;
    const groups = Array.from({ length: linear.groupCount() + 1 }, (_, at) => matcher.group(at) ?? undefined);
    const starts = this.native.hasIndices ? groups.map((_, at) => matcher.start(at)) : undefined;
    return { start: matcher.start(), end: matcher.end(), groups, starts };
  }

  /** Asks for a match from the same place that leaves fewer characters, until there is none. */
  private lengthen(found: RegExpExecArray): RegExpExecArray {
    const left = [...found.input.slice(found.index + found[0].length)].length;
    const { source, flags } = this.native;
    const regex = this.longer.get(left) ?? new RegExp(`(?:${source})(?![^]{${left}})`, `${flags}y`);
    this.longer.set(left, regex);
    regex.lastIndex = found.index;
    const longer = regex.exec(found.input);
    return longer ? this.lengthen(longer) : found;
  }
}

/** Whether the end of a path fits a pattern such as `*.py`. */
export function matchesGlob(glob: string, path: string): boolean {
  const source = glob
    .replace(/\/+$/, '')
    .replace(/\[!?[^\]]+\]|\\?[^]/g, (part) =>
      part === '*' ? '.*' : part === '?' ? '.' : part.replace(/^\[!/, '[^').replace(/^[.+(){}|^$[]$/, '\\$&'),
    );
  return new Pattern(`(^|/)${source}$`, 'extended').test(path);
}

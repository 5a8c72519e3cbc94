import { toText } from '../../text/bytes';
import { Pattern, type Dialect } from '../common/regex';

export type Address =
  | { kind: 'line'; line: number; step?: number }
  | { kind: 'last' }
  /** Without a pattern, the one that was last used. */
  | { kind: 'match'; pattern?: Pattern }
  | { kind: '+' | '~'; count: number };

export interface Substitution {
  pattern?: Pattern;
  /** Plain text, `&`, or an escape such as `\1`, `\U` or `\&`. */
  pieces: string[];
  first: number;
  last: number;
  prints: boolean;
}

export interface Command {
  name: string;
  from?: Address;
  to?: Address;
  negated: boolean;
  /** The text, label, file name or number that follows. */
  argument: string;
  /** Where a branch leads, or where a block ends. */
  target?: number;
  substitution?: Substitution;
  mapping?: Map<string, string>;
}

const CONTROLS: Record<string, string> = { a: '\x07', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const BASES: Record<string, number> = { x: 16, o: 8, d: 10 };

/** Puts characters in place of `\n`, `\x41` and the like. Those in `special` keep a backslash. */
function withCharacters(text: string, special = ''): string {
  return text.replace(
    /(?:\\x[89a-fA-F][\da-fA-F])+|\\(x[\da-fA-F]{1,2}|o[0-7]{1,3}|d\d{1,3}|[^])/g,
    (all, code?: string) => {
      if (!code) return toText(all.replace(/\\x(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16))));
      if (code.length === 1) return CONTROLS[code] ?? all;
      const character = toText(String.fromCharCode(parseInt(code.slice(1), BASES[code.charAt(0)])));
      return special.includes(character) ? `\\${character}` : character;
    },
  );
}

const plain = (text: string): string => withCharacters(text, '\\').replace(/\\([^]?)/g, '$1');

class Parser {
  private position = 0;

  constructor(
    private readonly source: string,
    private readonly dialect: Dialect,
    private readonly isBytewise: boolean,
  ) {}

  parse(): Command[] {
    const commands: Command[] = [];
    const open: Command[] = [];
    for (this.take(/([\s;]|#.*)*/y); this.position < this.source.length; this.take(/([\s;]|#.*)*/y)) {
      const command = this.command();
      if (command.name === '{') open.push(command);
      if (command.name === '}') (open.pop() ?? this.fail("unexpected `}'")).target = commands.length;
      commands.push(command);
    }
    if (open.length > 0) this.fail("unmatched `{'");
    for (const branch of commands.filter(({ name }) => 'btT'.includes(name))) {
      const label = branch.argument;
      branch.target = label
        ? commands.findIndex(({ name, argument }) => name === ':' && argument === label)
        : commands.length;
      if (branch.target < 0) throw new Error(`can't find label for jump to \`${label}'`);
    }
    return commands;
  }

  private fail(problem: string): never {
    throw new Error(`char ${this.position}: ${problem}`);
  }

  private take(sticky: RegExp): string {
    sticky.lastIndex = this.position;
    const [text = ''] = sticky.exec(this.source) ?? [];
    this.position += text.length;
    return text;
  }

  /** The text up to the next `delimiter`, which in a pattern may also stand in brackets. */
  private delimited(delimiter: string, isPattern = false): string {
    for (let text = ''; ;) {
      const piece = (isPattern && this.take(/\[\^?\]?(\[:\w+:\]|[^\]\n])*\]/y)) || this.take(/\\[^]|[^\n]/uy);
      if (piece === delimiter) return text;
      if (!piece) this.fail(`unterminated command: no closing ${delimiter}`);
      text += piece === `\\${delimiter}` && (isPattern || delimiter !== '&') ? delimiter : piece;
    }
  }

  private pattern(source: string, flags: string): Pattern | undefined {
    const options = {
      ignoreCase: /i/i.test(flags),
      multiline: /m/i.test(flags),
      isBytewise: this.isBytewise,
    };
    return source ? new Pattern(withCharacters(source, '\\.*[^$'), this.dialect, options) : undefined;
  }

  private address(): Address | undefined {
    const start = this.take(/\d+(~\d+)?|[+~]\d+|[$/]|\\./y);
    if (!start) return undefined;
    if (start === '$') return { kind: 'last' };
    if (start[0] === '+' || start[0] === '~') return { kind: start[0], count: Number(start.slice(1)) };
    const [line = 0, step] = start.split('~').map(Number);
    if (/^\d/.test(start)) return { kind: 'line', line, step };
    return {
      kind: 'match',
      pattern: this.pattern(this.delimited(start.slice(-1), true), this.take(/[IM]*/y)),
    };
  }

  private command(): Command {
    const from = this.address();
    const to = from && this.take(/ *, */y) ? (this.address() ?? this.fail("unexpected `,'")) : undefined;
    if (from?.kind === 'line' && !from.line && !from.step && to?.kind !== 'match')
      this.fail('invalid usage of line address 0');
    const negated = this.take(/[ \t!]*/y).includes('!');
    const name = this.take(/[^\n;]/y) || this.fail('missing command');
    const command: Command = { name, from, to, negated, argument: '' };
    if ('aic'.includes(name)) command.argument = this.text();
    else if ('rRwW'.includes(name)) command.argument = this.take(/.*/y).trimStart();
    else if (':btT'.includes(name)) command.argument = this.take(/[ \t]*[^\s;}]*/y).trim();
    else if ('qQl'.includes(name)) command.argument = this.take(/ *\d*/y).trim();
    else if (name === 's') this.substitution(command);
    else if (name === 'y') command.mapping = this.mapping();
    else if (!'{}=dDFgGhHnNpPxz'.includes(name)) this.fail(`unknown or unsupported command: \`${name}'`);
    this.take(/[ \t]*/y);
    if (!'{:'.includes(name) && /[^\n;}#]/.test(this.source.charAt(this.position)))
      this.fail('extra characters after command');
    return command;
  }

  /** The text of `a`, `i` or `c`, with its line end. `$a\` has none, and only ends the last line. */
  private text(): string {
    const start = this.take(/[ \t]*(\\\n?)?/y);
    const text = this.take(/(\\[^]|[^\n])*/y);
    if (!text && !start.includes('\\')) this.fail("expected \\ after `a', `c' or `i'");
    return text && `${plain(text)}\n`;
  }

  private substitution(command: Command): void {
    const delimiter = this.take(/./uy);
    const source = this.delimited(delimiter, true);
    const pieces = withCharacters(this.delimited(delimiter), '\\&').match(/\\[^]|&|[^\\&]+/gu) ?? [];
    const flags = this.take(/[gpiImM\d ]*/y);
    if (this.take(/w/y)) command.argument = this.take(/.*/y).trimStart();
    if (this.take(/[^\s;}#]/y)) this.fail("unknown or unsupported option to `s'");
    const first = Number(/\d+/.exec(flags)?.[0] ?? 1);
    const groups = source.match(this.dialect === 'basic' ? /\\\(/g : /\(/g)?.length ?? 0;
    const stray = source && pieces.find((piece) => /^\\\d/.test(piece) && Number(piece[1]) > groups);
    if (stray) this.fail(`invalid reference ${stray} on \`s' command's RHS`);
    const last = flags.includes('g') ? Infinity : first;
    command.substitution = {
      pattern: this.pattern(source, flags),
      pieces,
      first,
      last,
      prints: flags.includes('p'),
    };
  }

  private mapping(): Map<string, string> {
    const delimiter = this.take(/./uy);
    const [from, to] = [[...plain(this.delimited(delimiter))], [...plain(this.delimited(delimiter))]];
    if (from.length !== to.length) this.fail("strings for `y' command are different lengths");
    return new Map(from.map((character, index) => [character, to[index] ?? '']));
  }
}

export const parseScript = (source: string, dialect: Dialect, isBytewise: boolean): Command[] =>
  new Parser(source, dialect, isBytewise).parse();

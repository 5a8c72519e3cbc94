import { toBytes } from '../../text/bytes';
import type { Match, Pattern } from '../common/regex';
import { splitLines, wholeLines, withinLimit, type ToolRun } from '../common/text-tool';
import type { Address, Command, Substitution } from './parser';

export interface Line {
  text: string;
  /** The last line of a file may have no end. */
  end: string;
  file: string;
}

const ESCAPES: Record<string, string> = {
  '\\': '\\',
  '\x07': 'a',
  '\b': 'b',
  '\f': 'f',
  '\n': 'n',
  '\r': 'r',
  '\t': 't',
  '\v': 'v',
};

function expand(pieces: string[], { groups }: Match): string {
  const inCase = (mode: string, text: string): string =>
    mode === 'U' ? text.toUpperCase() : mode === 'L' ? text.toLowerCase() : text;
  let [result, lasting, once] = ['', '', ''];
  for (const piece of pieces) {
    const escape = piece === '&' ? '0' : piece[0] === '\\' ? piece.slice(1) : '';
    if (/[ULE]/.test(escape)) lasting = escape;
    else if (/[ul]/.test(escape)) once = escape.toUpperCase();
    else {
      const text = inCase(lasting, /\d/.test(escape) ? (groups[Number(escape)] ?? '') : escape || piece);
      result += once ? inCase(once, text.slice(0, 1)) + text.slice(1) : text;
      if (text) once = '';
    }
  }
  return result;
}

/** A line as `l` shows it. */
function unambiguous(text: string, width: number): string {
  let [result, column] = ['', 0];
  for (const byte of toBytes(text)) {
    const shown = /[ -[\]-~]/.test(byte)
      ? byte
      : `\\${ESCAPES[byte] ?? byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
    if (width > 1 && column + shown.length >= width) [result, column] = [`${result}\\\n`, 0];
    result += shown;
    column += shown.length;
  }
  return `${result}$\n`;
}

/** Runs a script of sed over lines. */
export class Editor {
  hasQuit = false;
  /** What `w` has written to each file. */
  readonly written = new Map<string, string>();
  private output = '';
  /** Whether the last line printed had no end, which it gets if more follows. */
  private owesEnd = false;
  private lines: Line[] = [];
  private number = 0;
  private space: Line = { text: '', end: '', file: '' };
  private hold: Line;
  private appended: string[] = [];
  private hasReplaced = false;
  private lastPattern: Pattern | undefined;
  /** The line on which each open range started. */
  private readonly ranges = new Map<Command, number>();
  private readonly spent = new Set<Command>();
  private readonly unread = new Map<string, string[]>();

  constructor(
    private readonly run: ToolRun,
    private readonly commands: Command[],
    private readonly isQuiet: boolean,
    private readonly end: string,
  ) {
    this.hold = { text: '', end, file: '' };
    for (const { name, argument } of commands)
      if ('swW'.includes(name) && argument && argument !== '/dev/stdout') this.written.set(argument, '');
  }

  linesOf(file: string, bytes: string): Line[] {
    const { end } = this;
    const lacksEnd = !bytes.endsWith(end);
    return splitLines(this.run.decode(bytes), end).map((text, index, all) => ({
      text,
      file,
      end: lacksEnd && index === all.length - 1 ? '' : end,
    }));
  }

  /** Gives the output for these lines, which are numbered from 1. */
  async edit(lines: Line[], isNewFile: boolean): Promise<string> {
    [this.lines, this.number, this.output] = [lines, 0, ''];
    if (isNewFile) this.owesEnd = false;
    this.hold.text = '';
    this.ranges.clear();
    this.spent.clear();
    for (const command of this.commands)
      if (command.from?.kind === 'line' && !command.from.line && !command.from.step)
        this.ranges.set(command, 0);
    while (!this.hasQuit && this.advance()) {
      this.hasReplaced = false;
      if ((await this.cycle()) && !this.isQuiet) this.print();
      this.flush();
    }
    return toBytes(this.output);
  }

  private get isLast(): boolean {
    return this.number >= this.lines.length;
  }

  private advance(): boolean {
    const line = this.lines[this.number];
    if (line) [this.space, this.number] = [line, this.number + 1];
    return line !== undefined;
  }

  private emit(text: string): void {
    this.output = withinLimit(this.output + (this.owesEnd ? this.end : '') + text);
    this.owesEnd = false;
  }

  private print(text = this.space.text, end = this.space.end): void {
    this.emit(text + end);
    this.owesEnd = !end;
  }

  private flush(): void {
    for (const text of this.appended.splice(0)) this.emit(text);
  }

  private use(pattern = this.lastPattern): Pattern {
    if (!pattern) throw new Error('no previous regular expression');
    return (this.lastPattern = pattern);
  }

  private isAt(address: Address, start = 0): boolean {
    const { number } = this;
    switch (address.kind) {
      case 'line':
        return address.step
          ? number >= address.line && (number - address.line) % address.step === 0
          : number === address.line;
      case 'last':
        return this.isLast;
      case 'match':
        return this.use(address.pattern).test(this.space.text);
      case '+':
        return number >= start + address.count;
      case '~':
        return !address.count || number % address.count === 0;
    }
  }

  private selects(command: Command): boolean {
    const { from, to } = command;
    if (!from || !to) return !from || this.isAt(from);
    const { number } = this;
    const lastLine = to.kind === 'line' && !to.step ? to.line : undefined;
    const start = this.ranges.get(command);
    if (start === undefined) {
      // Another command may have taken the line on which a numbered range starts.
      const isLate = from.kind === 'line' && !from.step && from.line > 0 && number > from.line;
      if (isLate ? this.spent.has(command) || number > (lastLine ?? Infinity) : !this.isAt(from))
        return false;
      this.spent.add(command);
      this.ranges.set(command, number);
      if (to.kind === 'match') return true;
    }
    if (lastLine === undefined ? this.isAt(to, start ?? number) : number >= lastLine)
      this.ranges.delete(command);
    return start === undefined || number <= (lastLine ?? Infinity);
  }

  private save(file: string, text: string): void {
    if (file === '/dev/stdout') this.print(text);
    else this.written.set(file, this.written.get(file) + text + this.space.end);
  }

  private substitute({ pattern, pieces, first, last, prints }: Substitution, file: string): void {
    const { text, count } = this.use(pattern).replace(this.space.text, first, last, (match) =>
      expand(pieces, match),
    );
    if (count === 0) return;
    this.space.text = withinLimit(text);
    this.hasReplaced = true;
    if (prints) this.print();
    if (file) this.save(file, text);
  }

  /** Runs the script on the present line. Says whether the result is to be printed. */
  private async cycle(): Promise<boolean> {
    for (let index = 0; index < this.commands.length; index++) {
      const command = this.commands[index] as Command;
      const { name, argument, target = 0 } = command;
      if (this.selects(command) === command.negated) {
        if (name === '{') index = target;
      } else if ('btT'.includes(name)) {
        if (name === 'b' || this.hasReplaced === (name === 't')) index = target;
        if (name !== 'b') this.hasReplaced = false;
        await this.run.step();
      } else if (name === 'n' || name === 'N') {
        if (this.isLast) return true;
        const { text } = this.space;
        if (name === 'n' && !this.isQuiet) this.print();
        this.flush();
        this.advance();
        if (name === 'N') this.space.text = text + this.end + this.space.text;
      } else if (name === 'D' && this.space.text.includes(this.end)) {
        this.space.text = this.space.text.slice(this.space.text.indexOf(this.end) + 1);
        this.flush();
        index = -1;
        await this.run.step();
      } else if ('cdD'.includes(name)) {
        if (name === 'c' && (command.negated || !this.ranges.has(command))) this.emit(argument);
        return false;
      } else if (name === 'q' || name === 'Q') {
        this.hasQuit = true;
        this.run.exitCode ||= Number(argument);
        if (name === 'Q') this.appended = [];
        else this.appended.push('');
        return name === 'q';
      } else if (name === 'r' || name === 'R') await this.appendFile(command);
      else this.apply(command);
    }
    return true;
  }

  /** A file that cannot be read counts as empty. */
  private async appendFile({ name, argument }: Command): Promise<void> {
    const lines =
      this.unread.get(argument) ?? wholeLines(this.run.decode(await this.run.read(argument).catch(() => '')));
    this.unread.set(argument, lines);
    this.appended.push(...(name === 'r' ? [lines.join('')] : lines.splice(0, 1)));
  }

  /** The commands after which the script goes on with the next. */
  private apply({ name, argument, substitution, mapping }: Command): void {
    const { space, hold, end } = this;
    const firstLine = (): string => space.text.split(end, 1)[0] ?? '';
    if (substitution) this.substitute(substitution, argument);
    else if (mapping) space.text = Array.from(space.text, (one) => mapping.get(one) ?? one).join('');
    else if (name === 'p') this.print();
    else if (name === 'P') this.print(firstLine(), space.text.includes(end) ? end : space.end);
    else if (name === 'a') this.appended.push(argument);
    else if (name === 'i') this.emit(argument);
    else if (name === '=') this.emit(`${this.number}\n`);
    else if (name === 'F') this.emit(`${space.file}\n`);
    else if (name === 'l') this.emit(unambiguous(space.text, Number(argument || 70)));
    else if (name === 'z') space.text = '';
    else if (name === 'g') this.space = { ...hold, file: space.file };
    else if (name === 'G') space.text = withinLimit(space.text + end + hold.text);
    else if (name === 'h') this.hold = { ...space };
    else if (name === 'H') hold.text = withinLimit(hold.text + end + space.text);
    else if (name === 'x') [this.space, this.hold] = [{ ...hold, file: space.file }, space];
    else if (name === 'w' || name === 'W') this.save(argument, name === 'w' ? space.text : firstLine());
  }
}

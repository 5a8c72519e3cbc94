/** What the text tools share. Their input and output are bytes, as a string of one character each. */
import { messageOf } from '$lib/base/errors';
import { megabytes } from '$lib/sandbox/limits';
import { binary } from '../../io/output';
import { nextTurn, STREAM_BYTES } from '../../io/streams';
import { toBytes, toRawText, toText } from '../../text/bytes';
import { readBytes, type Context, type Tool } from './options';

const STEPS_PER_TURN = 20_000;

/** One run of a tool. */
export class ToolRun {
  stdout = '';
  stderr = '';
  exitCode = 0;
  /** Whether the locale is C, in which each byte is a character. */
  readonly isBytewise: boolean;
  private steps = 0;
  private hasReadStdin = false;

  constructor(
    readonly ctx: Context,
    private readonly command: string,
    private readonly failureStatus: number,
  ) {
    const { LC_ALL, LC_CTYPE, LANG } = ctx.exportedEnv ?? {};
    this.isBytewise = /^(C|POSIX)$/.test(LC_ALL || LC_CTYPE || LANG || '');
  }

  /** The characters that the locale sees in these bytes. */
  decode(bytes: string): string {
    return this.isBytewise ? toRawText(bytes) : toText(bytes);
  }

  /** The characters that the locale sees in an argument or a variable. */
  recode(text: string): string {
    return this.isBytewise ? toRawText(toBytes(text)) : text;
  }

  write(bytes: string): void {
    this.stdout = withinLimit(this.stdout + bytes);
  }

  print(text: string): void {
    this.write(toBytes(text));
  }

  warn(problem: unknown): void {
    this.stderr += `${this.command}: ${messageOf(problem)}\n`;
  }

  fail(problem: unknown, status = this.failureStatus): void {
    this.warn(problem);
    this.exitCode = status;
  }

  /** A file, or what is left of standard input for `-`. */
  async read(name: string): Promise<string> {
    if (!isStdin(name)) return readBytes(this.ctx, name);
    const bytes = this.hasReadStdin ? '' : String(this.ctx.stdin);
    this.hasReadStdin = true;
    return bytes;
  }

  /** The named files, or standard input. One that cannot be read is reported and left out. */
  async inputs(names: string[]): Promise<{ name: string; bytes: string }[]> {
    const inputs = [];
    for (const name of names.length > 0 ? names : ['-']) {
      const reading = this.read(name);
      // Input that has yet to end throws, and the shell starts the command again later.
      const bytes = await (isStdin(name) ? reading : reading.catch((error: unknown) => this.fail(error)));
      if (bytes !== undefined) inputs.push({ name, bytes });
    }
    return inputs;
  }

  /** Called in loops that may never end, so that `timeout` and `kill` can end them. */
  async step(): Promise<void> {
    if (++this.steps % STEPS_PER_TURN === 0) await nextTurn();
    if (this.ctx.signal?.aborted) throw new Error('terminated');
  }
}

export const isStdin = (name: string): boolean => name === '-' || name === '/dev/stdin';

export function withinLimit(text: string): string {
  if (text.length > STREAM_BYTES) throw new Error(`the output is over ${megabytes(STREAM_BYTES)}`);
  return text;
}

/** What `work` throws ends the command with `failureStatus`, and keeps the output so far. */
export function textTool(
  command: string,
  work: (args: string[], run: ToolRun) => Promise<void>,
  failureStatus = 1,
): Tool {
  return async (args, ctx) => {
    const run = new ToolRun(ctx, command, failureStatus);
    await work(args, run).catch((error: unknown) => ctx.signal?.aborted || run.fail(error));
    return { ...binary(run.stdout), stderr: run.stderr, exitCode: run.exitCode };
  };
}

/** Lines without their ends. */
export function splitLines(text: string, end = '\n'): string[] {
  const lines = text.split(end);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Lines with their ends, which the last may lack. */
export const wholeLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** The value of an option that takes a whole number. */
export function count(text: string | undefined, fallback: number): number {
  if (text === undefined) return fallback;
  if (!/^\d+$/.test(text)) throw new Error(`invalid number '${text}'`);
  return Number(text);
}

export const order = <Value>(a: Value, b: Value): number => (a < b ? -1 : a > b ? 1 : 0);

export const upperAscii = (bytes: string): string => bytes.replace(/[a-z]+/g, (run) => run.toUpperCase());

const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

/** How many columns of a terminal a text takes. */
export function displayWidth(text: string): number {
  let width = 0;
  for (const character of text)
    width += /[\p{Cc}\p{Cf}\p{Cs}\p{Mn}\p{Me}]/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  return width;
}

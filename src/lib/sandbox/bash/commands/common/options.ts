import type { ResolvedCommandContext } from 'just-bash/browser';
import type { ExecResult } from '../../library';

export type Context = ResolvedCommandContext;

/** A command. What it throws is reported under its name, with status 1. */
export type Tool = (args: string[], ctx: Context) => ExecResult | Promise<ExecResult>;

export interface Options {
  /** In the order given, with '' for an option that takes no value. */
  list: [letter: string, value: string][];
  has(letter: string): boolean;
  get(letter: string): string | undefined;
  operands: string[];
}

/**
 * Reads options as GNU tools do. In `letters`, a colon follows each that takes a value, two follow each that may have
 * one attached, and a leading `+` ends the options at the first operand. `long` gives the letter that a long option stands for.
 */
export function parseOptions(args: string[], letters: string, long: Record<string, string> = {}): Options {
  const list: Options['list'] = [];
  const operands: string[] = [];
  const rest = [...args];
  const takesValue = (letter: string): boolean => letters.includes(`${letter}:`);
  const next = (option: string, letter: string): string => {
    if (letters.includes(`${letter}::`)) return '';
    if (rest.length === 0) throw new Error(`option ${option} requires an argument`);
    return rest.shift() as string;
  };
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') operands.push(...rest.splice(0));
    else if (!/^-./.test(arg)) operands.push(arg, ...(letters[0] === '+' ? rest.splice(0) : []));
    else if (arg.startsWith('--')) {
      const [, name = '', value] = /^--([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
      const letter = long[name];
      if (typeof letter !== 'string') throw new Error(`unsupported option '${arg}'`);
      list.push([letter, value ?? (takesValue(letter) ? next(arg, letter) : '')]);
    } else {
      for (let index = 1; index < arg.length; index++) {
        const letter = arg.charAt(index);
        if (!letters.includes(letter)) throw new Error(`unsupported option '-${letter}'`);
        list.push([letter, takesValue(letter) ? arg.slice(index + 1) || next(arg, letter) : '']);
        if (takesValue(letter)) break;
      }
    }
  }
  const values = new Map(list);
  return { list, operands, has: (letter) => values.has(letter), get: (letter) => values.get(letter) };
}

/** Runs the library's command of the same name. */
export function original(args: string[], ctx: Context): Promise<ExecResult> {
  if (!ctx.origCommand) throw new Error('command not found');
  return ctx.origCommand(args);
}

/** A file's bytes, or those of standard input for `-`, one character each. */
export async function readBytes(ctx: Context, name: string): Promise<string> {
  if (name === '-' || name === '/dev/stdin') return String(ctx.stdin);
  const path = ctx.fs.resolvePath(ctx.cwd, name);
  if (!(await ctx.fs.exists(path))) throw new Error(`${name}: No such file or directory`);
  if ((await ctx.fs.stat(path)).isDirectory) throw new Error(`${name}: Is a directory`);
  return ctx.fs.readFile(path, 'binary');
}

/** The lines of the named files, or of standard input, in bytes. */
export async function readLines(ctx: Context, names: string[], end = '\n'): Promise<string[]> {
  const files: string[][] = [];
  for (const name of names.length > 0 ? names : ['-']) {
    const lines = (await readBytes(ctx, name)).split(end);
    files.push(lines.at(-1) === '' ? lines.slice(0, -1) : lines);
  }
  return files.flat();
}

export function joinLines(lines: string[], end = '\n'): string {
  return lines.map((line) => line + end).join('');
}

import type { ExecResult } from '../library';

/** A command that gives the same output for its input in pieces as for the whole, so it can follow a live stream. */
export interface Filter {
  /** Whether a piece has to end with a line. */
  needsLines: boolean;
  argsFor(first: boolean): string[];
  /** Sees each piece's result, and says whether the command would stop reading there. */
  isDone?(result: ExecResult): boolean;
}

/** One `s` command without `w` or `e`, or one `d` or `p` under a pattern. */
const PLAIN_SED = /^(s([^\\\n])(?:(?:\\.|(?!\2)[^\\\n])*\2){2}[gipI\d]*|\/(?:\\.|[^\\/\n])+\/!?[dp])$/;

function grep(args: string[]): Filter | undefined {
  const [, count] = /^-m ?(\d+) /.exec(args.join(' ')) ?? [];
  const rest = count ? args.slice(args[0] === '-m' ? 2 : 1) : args;
  const options = rest.slice(0, -1);
  if (
    !/^[^-]/.test(rest.at(-1) ?? '') ||
    !options.every((arg) => /^(-[EFPiovwxq]+|--line-buffered)$/.test(arg))
  )
    return undefined;
  const has = (letter: string): boolean => options.some((arg) => arg[1] !== '-' && arg.includes(letter));
  if (count && has('o')) return undefined;
  let wanted = Number(count ?? Infinity);
  return {
    needsLines: true,
    argsFor: () => (count ? ['-m', String(wanted), ...rest] : args),
    isDone: ({ stdout, exitCode }) =>
      has('q') ? exitCode === 0 : (wanted -= stdout.split('\n').length - 1) <= 0,
  };
}

/** Undefined for a command that may need all its input, or that names a file to read. */
export function lineFilter(name: string, args: string[]): Filter | undefined {
  const same = (fits: boolean, needsLines = true): Filter | undefined =>
    fits ? { needsLines, argsFor: () => args } : undefined;
  switch (name) {
    case 'cat':
      return same(args.length === 0, false);
    case 'tee':
      return { needsLines: false, argsFor: (first) => (first ? args : ['-a', ...args]) };
    case 'rev':
      return same(args.length === 0);
    case 'tr':
      return same(!args.some((arg) => /^-(\w*s|-squeeze)/.test(arg)));
    case 'cut':
      return same(
        args.every((arg, index) => /^-[bcdfs]/.test(arg) || /^-[bcdf]$/.test(args[index - 1] ?? '')),
      );
    case 'sed':
      return same(
        args.slice(0, -1).every((arg) => /^-[Enru]*e?$/.test(arg)) && PLAIN_SED.test(args.at(-1) ?? ''),
      );
    case 'grep':
      return grep(args);
  }
  return undefined;
}

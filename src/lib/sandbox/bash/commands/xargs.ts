import { binary, bytesOf } from '../io/output';
import { toText } from '../text/bytes';
import { parseOptions, type Options, type Tool } from './common/options';
import { splitLines } from './common/text-tool';

const LONG = {
  null: '0',
  'no-run-if-empty': 'r',
  delimiter: 'd',
  'max-args': 'n',
  'max-procs': 'P',
  verbose: 't',
};
const QUOTED = /'([^'\n]*)'|"([^"\n]*)"|\\([^])/g;
const PART = String.raw`'[^'\n]*'|"[^"\n]*"|\\[^]`;

/** The input in the units that -n, -L and -I count, up to any quote that is not closed. */
function itemsOf(text: string, options: Options): { items: string[][]; isComplete: boolean } {
  const delimiter = options.has('0') ? '\0' : options.get('d')?.replace('\\n', '\n').replace('\\t', '\t');
  if (delimiter) return { items: splitLines(text, delimiter).map((item) => [item]), isComplete: true };
  const blanks = options.has('I') ? '' : ' \\t';
  const words = new RegExp(String.raw`[ \t-\r]*((?:${PART}|[^'"\\\n${blanks}])*)([^]?)`, 'g');
  const items: string[][] = [];
  const line: string[] = [];
  for (const [, word, end] of text.matchAll(words)) {
    if (end === '"' || end === "'") return { items, isComplete: false };
    if (word) line.push(word.replace(QUOTED, '$1$2$3'));
    // A line that ends in a blank goes on.
    if (line.length > 0 && (!options.has('L') || !end || end === '\n')) items.push(line.splice(0));
  }
  return { items, isComplete: true };
}

/** Replaces the library's `xargs`, which knows neither quotes, `-L` nor options such as `-n1` and `-I{}`. */
export const xargs: Tool = async (args, ctx) => {
  const options = parseOptions(args, '+0rtd:I:L:n:P:', LONG);
  const { items, isComplete } = itemsOf(toText(String(ctx.stdin)), options);
  const marker = options.get('I');
  const size = marker ? 1 : Number(options.get('n') ?? options.get('L') ?? Infinity);
  if (!(size >= 1)) throw new Error('the number for -n or -L must be at least 1');
  const command = options.operands.length > 0 ? options.operands : ['echo'];
  const runs = Math.max(
    Math.ceil(items.length / size),
    items.length > 0 || (isComplete && !marker && !options.has('r')) ? 1 : 0,
  );
  const all = binary('');
  for (let run = 0; run < runs; run++) {
    const batch = items.splice(0, size).flat();
    const line = marker ? command.map((word) => word.split(marker).join(batch[0])) : [...command, ...batch];
    if (options.has('t')) all.stderr += `${line.join(' ')}\n`;
    const result = await ctx.exec?.('command', {
      cwd: ctx.cwd,
      args: line,
      env: ctx.exportedEnv,
      signal: ctx.signal,
    });
    if (!result) throw new Error('cannot start commands');
    all.stdout += bytesOf(result);
    all.stderr += result.stderr;
    if (result.exitCode === 127) return { ...all, exitCode: 127 };
    if (result.exitCode !== 0) all.exitCode = 123;
  }
  if (isComplete) return all;
  return {
    ...all,
    exitCode: 1,
    stderr: `${all.stderr}xargs: unmatched quote; use -0 or -d to take quotes as text\n`,
  };
};

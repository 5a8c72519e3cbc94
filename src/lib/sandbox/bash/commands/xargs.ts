import { decode, success, textOf } from '../library';
import { parseOptions, type Options, type Tool } from './options';

const LONG = {
  null: '0',
  'no-run-if-empty': 'r',
  delimiter: 'd',
  'max-args': 'n',
  'max-procs': 'P',
  verbose: 't',
};
const QUOTED = /'([^']*)'|"([^"]*)"|\\(.)/g;

function words(text: string): string[] {
  if (/['"]/.test(text.replace(QUOTED, '')))
    throw new Error('unmatched quote; use -0 or -d to take quotes as text');
  return (text.match(/(?:'[^']*'|"[^"]*"|\\.|\S)+/g) ?? []).map((word) => word.replace(QUOTED, '$1$2$3'));
}

/** The input in the units that -n, -L and -I count. */
function itemsOf(text: string, options: Options): string[][] {
  const delimiter = options.has('0') ? '\0' : options.get('d')?.replace('\\n', '\n').replace('\\t', '\t');
  if (delimiter) {
    const items = text.split(delimiter);
    return (items.at(-1) ? items : items.slice(0, -1)).map((item) => [item]);
  }
  const lines = text.split('\n').filter((line) => line.trim());
  if (options.has('I')) return lines.map((line) => [line.trimStart().replace(QUOTED, '$1$2$3')]);
  return options.has('L') ? lines.map(words) : lines.flatMap(words).map((word) => [word]);
}

/** Replaces the library's `xargs`, which knows neither quotes, `-L` nor options such as `-n1` and `-I{}`. */
export const xargs: Tool = async (args, ctx) => {
  const options = parseOptions(args, '+0rtd:I:L:n:P:', LONG);
  const items = itemsOf(decode(ctx.stdin), options);
  const marker = options.get('I');
  const size = marker ? 1 : Number(options.get('n') ?? options.get('L') ?? Infinity);
  if (!(size >= 1)) throw new Error('the number for -n or -L must be at least 1');
  const command = options.operands.length > 0 ? options.operands : ['echo'];
  const runs = Math.max(
    Math.ceil(items.length / size),
    items.length > 0 || !(marker || options.has('r')) ? 1 : 0,
  );
  const all = success();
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
    all.stdout += textOf(result);
    all.stderr += result.stderr;
    if (result.exitCode === 127) return { ...all, exitCode: 127 };
    if (result.exitCode !== 0) all.exitCode = 123;
  }
  return all;
};

import { binary } from '../io/output';
import { toBytes, toText } from '../text/bytes';
import { applyFormat, formatNumber } from './common/format';
import { joinLines, parseOptions, readLines, type Tool } from './common/options';
import { displayWidth, isStdin, textTool } from './common/text-tool';

const COUNTS: Record<string, (bytes: string) => number> = {
  l: (bytes) => bytes.split('\n').length - 1,
  // A word needs a character that can be printed.
  w: (bytes) =>
    toText(bytes)
      .split(/[\p{Zs}\t-\r]+/u)
      .filter((word) => /[^\p{Cc}\p{Cs}]/u.test(word)).length,
  m: (bytes) =>
    toText(bytes)
      .replace(/\p{Cs}/gu, '')
      .replace(/[\ud800-\udbff]/g, '').length,
  c: (bytes) => bytes.length,
  L: (bytes) =>
    toText(bytes)
      .split(/[\n\r\f]/)
      .map((line) =>
        line
          .split('\t')
          .reduce((column, part, at) => (at ? column + 8 - (column % 8) : 0) + displayWidth(part), 0),
      )
      .reduce((longest, width) => Math.max(longest, width)),
};

/** The shell adds `--stdin-is-file` when the input is a file, since `wc` then fits its columns to the size of that file. */
export const wc = textTool('wc', async (args, run) => {
  const long = {
    lines: 'l',
    words: 'w',
    chars: 'm',
    bytes: 'c',
    'max-line-length': 'L',
    'stdin-is-file': '<',
  };
  const { operands, has } = parseOptions(args, 'lwmcL', long);
  const chosen = Object.keys(COUNTS).filter(has);
  const columns = chosen.length > 0 ? chosen : [...'lwc'];
  const inputs = await run.inputs(operands);
  const rows = inputs.map(({ name, bytes }) => ({
    name,
    counts: columns.map((column) => COUNTS[column]?.(bytes) ?? 0),
  }));
  const files = inputs.filter(({ name }) => (isStdin(name) ? has('<') : !name.startsWith('/dev/')));
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const width =
    columns.length === 1 && operands.length < 2
      ? 1
      : Math.max(String(size).length, files.length < inputs.length ? 7 : 1);
  const total = (column: string, at: number): number =>
    rows.reduce(
      (all, { counts }) => (column === 'L' ? Math.max(all, counts[at] ?? 0) : all + (counts[at] ?? 0)),
      0,
    );
  if (operands.length > 1) rows.push({ name: 'total', counts: columns.map(total) });
  for (const { name, counts } of rows)
    run.print(
      `${counts.map((value) => String(value).padStart(width)).join(' ')}${operands.length > 0 ? ` ${name}` : ''}\n`,
    );
});

export const shuf: Tool = async (args, ctx) => {
  const options = parseOptions(args, 'ei:n:');
  const [low = 1, high = 0] = options.get('i')?.split('-').map(Number) ?? [];
  let lines = options.operands.map(toBytes);
  if (options.has('i')) lines = Array.from({ length: high - low + 1 }, (_, index) => String(low + index));
  else if (!options.has('e')) lines = await readLines(ctx, options.operands);
  const shuffled = lines.map((line) => ({ line, rank: Math.random() })).sort((a, b) => a.rank - b.rank);
  return binary(joinLines(shuffled.slice(0, Number(options.get('n') ?? Infinity)).map(({ line }) => line)));
};

export const cmp = textTool(
  'cmp',
  async (args, run) => {
    const { operands, has } = parseOptions(args, 's', { silent: 's', quiet: 's' });
    const [first = '-', second = '-'] = operands;
    const [a, b] = [await run.read(first), await run.read(second)];
    if (a === b) return;
    run.exitCode = 1;
    if (has('s')) return;
    let at = 0;
    while (a[at] === b[at]) at++;
    if (at === a.length || at === b.length)
      run.warn(`EOF on ${at === a.length ? first : second} after byte ${at}`);
    else run.print(`${first} ${second} differ: byte ${at + 1}, line ${a.slice(0, at).split('\n').length}\n`);
  },
  2,
);

export const seq = textTool('seq', async (args, run) => {
  // A negative number is no option.
  const start = args.findIndex((arg, at) => /^-?[\d.]/.test(arg) && !/^-[sf]$/.test(args[at - 1] ?? ''));
  const long = { 'equal-width': 'w', separator: 's', format: 'f' };
  const { operands, has, get } = parseOptions(
    start < 0 ? args : args.toSpliced(start, 0, '--'),
    'ws:f:',
    long,
  );
  const texts = operands.map((text) => (/^\d+e\d+$/.test(text) ? String(Number(text)) : text));
  if (texts.length < 1 || texts.length > 3 || !texts.every((text) => /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text)))
    throw new Error(`give one to three numbers, not '${operands.join(' ')}'`);
  const [last = '', first = '1', step = '1'] = [texts.pop(), ...texts];
  const placesOf = (text: string): number => text.split('.')[1]?.length ?? 0;
  const places = Math.max(placesOf(first), placesOf(step));
  const scale = Math.max(places, placesOf(last));
  const scaled = (text: string): bigint => BigInt(text.replace('.', '') + '0'.repeat(scale - placesOf(text)));
  const [from, by, to] = [scaled(first), scaled(step), scaled(last)];
  if (by === 0n) throw new Error('the step must not be 0');
  const show = (value: bigint, width = 0): string => {
    const digits = String(value < 0 ? -value : value).padStart(scale + 1, '0');
    const whole = digits.length - scale;
    const text = digits.slice(0, whole) + (places ? `.${digits.slice(whole, whole + places)}` : '');
    return value < 0 ? `-${text.padStart(width - 1, '0')}` : text.padStart(width, '0');
  };
  const widthOf = (text: string): number =>
    Math.max(show(scaled(text)).length, text.includes('.') ? 0 : text.length);
  const width = has('w') ? Math.max(widthOf(first), widthOf(last)) : 0;
  const [format, separator] = [get('f'), get('s') ?? '\n'];
  if (format !== undefined && !/%[-+ #\d.]*[efg]/i.test(format))
    throw new Error(`the format '${format}' needs %e, %f or %g`);
  for (let value = from; by > 0 ? value <= to : value >= to; value += by) {
    const text = format
      ? applyFormat(format, (conversion) => formatNumber(conversion, Number(show(value))))
      : show(value, width);
    run.print(value === from ? text : separator + text);
  }
  if (run.stdout) run.write('\n');
});

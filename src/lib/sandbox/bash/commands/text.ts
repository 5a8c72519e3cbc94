import { decode, success } from '../library';
import { joinLines, parseOptions, readBytes, readLines, type Tool } from './options';

const COUNTS: Record<string, (bytes: string) => number> = {
  l: (bytes) => bytes.split('\n').length - 1,
  w: (bytes) => bytes.match(/[^ \t-\r]+/g)?.length ?? 0,
  m: (bytes) => [...decode(bytes)].length,
  c: (bytes) => bytes.length,
  L: (bytes) =>
    decode(bytes)
      .split('\n')
      .reduce((longest, line) => Math.max(longest, line.length), 0),
};

/** Replaces the library's `wc`, which lays its columns out differently. */
export const wc: Tool = async (args, ctx) => {
  const options = parseOptions(args, 'lwmcL', { lines: 'l', words: 'w', chars: 'm', bytes: 'c' });
  const columns = options.list.length > 0 ? Object.keys(COUNTS).filter(options.has) : [...'lwc'];
  const names = options.operands;
  const contents = await Promise.all((names.length > 0 ? names : ['-']).map((name) => readBytes(ctx, name)));
  const rows = contents.map((bytes) => columns.map((column) => COUNTS[column]?.(bytes) ?? 0));
  const widest = names.length > 0 ? String(contents.join('').length).length : 7;
  const width = columns.length === 1 && rows.length === 1 ? 1 : widest;
  if (rows.length > 1) {
    const total = (column: string, index: number): number =>
      rows
        .map((row) => row[index] ?? 0)
        .reduce((all, count) => (column === 'L' ? Math.max(all, count) : all + count));
    rows.push(columns.map(total));
  }
  const label = (index: number): string => (names.length > 0 ? ` ${names[index] ?? 'total'}` : '');
  return success(
    joinLines(rows.map((row, at) => row.map((n) => `${n}`.padStart(width)).join(' ') + label(at))),
  );
};

/** Replaces the library's `cut`, which drops lines without the delimiter and reorders fields. */
export const cut: Tool = async (args, ctx) => {
  const long = {
    complement: '!',
    'output-delimiter': '=',
    delimiter: 'd',
    fields: 'f',
    characters: 'c',
    'only-delimited': 's',
  };
  const options = parseOptions(args, 'sb:c:d:f:=:', long);
  const list = options.get('f') ?? options.get('c') ?? options.get('b');
  if (!list || !/^[\d,-]+$/.test(list))
    throw new Error('give a list of fields or characters, such as -f 1,3-5');
  const ranges = list.split(',').map((range) => range.split('-'));
  const wanted = (_: string, index: number): boolean =>
    ranges.some(([from, to = from]) => index + 1 >= Number(from) && (!to || index < Number(to))) !==
    options.has('!');
  const delimiter = options.get('d') ?? '\t';
  const lines = (await readLines(ctx, options.operands)).flatMap((line) => {
    if (!options.has('f')) return [...line].filter(wanted).join('');
    if (!line.includes(delimiter)) return options.has('s') ? [] : line;
    return line
      .split(delimiter)
      .filter(wanted)
      .join(options.get('=') ?? delimiter);
  });
  return success(joinLines(lines));
};

export const shuf: Tool = async (args, ctx) => {
  const options = parseOptions(args, 'ei:n:');
  const [low = 1, high = 0] = options.get('i')?.split('-').map(Number) ?? [];
  let lines = options.operands;
  if (options.has('i')) lines = Array.from({ length: high - low + 1 }, (_, index) => String(low + index));
  else if (!options.has('e')) lines = await readLines(ctx, options.operands);
  const shuffled = lines.map((line) => ({ line, rank: Math.random() })).sort((a, b) => a.rank - b.rank);
  return success(joinLines(shuffled.slice(0, Number(options.get('n') ?? Infinity)).map(({ line }) => line)));
};

export const cmp: Tool = async (args, ctx) => {
  const { operands, has } = parseOptions(args, 's', { silent: 's', quiet: 's' });
  const [a, b] = await Promise.all([readBytes(ctx, operands[0] ?? '-'), readBytes(ctx, operands[1] ?? '-')]);
  if (a === b) return success();
  let at = 0;
  while (a[at] === b[at]) at++;
  const report = `${operands.join(' ')} differ: byte ${at + 1}, line ${a.slice(0, at).split('\n').length}\n`;
  return { ...success(has('s') ? '' : report), exitCode: 1 };
};

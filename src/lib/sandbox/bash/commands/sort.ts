import { failure, success } from '../library';
import { joinLines, parseOptions, readLines, type Tool } from './options';

type Value = string | number;

interface Key {
  extract(line: string): Value;
  reverse: boolean;
}

const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');
const LONG = {
  reverse: 'r',
  unique: 'u',
  stable: 's',
  key: 'k',
  output: 'o',
  check: 'c',
  'numeric-sort': 'n',
  'human-numeric-sort': 'h',
  'version-sort': 'V',
  'random-sort': 'R',
  'ignore-case': 'f',
  'field-separator': 't',
  'zero-terminated': 'z',
};

const number = (text: string): number => Number(/^\s*-?\d*\.?\d*/.exec(text)?.[0]) || 0;

const ORDERINGS: Record<string, (text: string) => Value> = {
  n: number,
  g: (text) => (Number.isNaN(parseFloat(text)) ? -Infinity : parseFloat(text)),
  h: (text) =>
    number(text) * 1024 ** ' KMGTPE'.indexOf(/^\s*-?[\d.]+([KMGTPE])/i.exec(text)?.[1]?.toUpperCase() ?? ' '),
  M: (text) => MONTHS.indexOf(text.trimStart().slice(0, 3).toUpperCase()),
  V: (text) => text.replace(/\d+/g, (digits) => digits.padStart(24, '0')),
  R: Math.random,
};

/** Where each field starts and ends. Without a separator, a field includes the blanks before it. */
function fieldsOf(line: string, separator?: string): [start: number, end: number][] {
  const fields = separator ? line.split(separator) : (line.match(/[ \t]*[^ \t]+|[ \t]+$/g) ?? []);
  let next = 0;
  return fields.map((field) => {
    const start = next;
    next += field.length + (separator?.length ?? 0);
    return [start, start + field.length];
  });
}

function parseKey(spec: string, globalFlags: string, separator?: string): Key {
  const match = /^([1-9]\d*)(?:\.(\d+))?([bdfghMnRrV]*)(?:,([1-9]\d*)(?:\.(\d+))?([bdfghMnRrV]*))?$/.exec(
    spec,
  );
  if (!match) throw new Error(`invalid key '${spec}'`);
  const [, first = '1', firstColumn = '1', firstFlags = '', last = '', lastColumn, lastFlags = ''] = match;
  const flags = firstFlags + lastFlags || globalFlags;
  const ordering = [...flags].map((flag) => ORDERINGS[flag]).find(Boolean);
  return {
    reverse: flags.includes('r'),
    extract(line) {
      const fields = spec === '1' ? [[0]] : fieldsOf(line, separator);
      const startOf = (field: string): number => {
        const start = fields[Number(field) - 1]?.[0] ?? line.length;
        return flags.includes('b') ? start + line.slice(start).search(/[^ \t]|$/) : start;
      };
      const end = Number(lastColumn) ? startOf(last) + Number(lastColumn) : fields[Number(last) - 1]?.[1];
      let text = line.slice(startOf(first) + Number(firstColumn) - 1, end);
      if (flags.includes('d')) text = text.replace(/[^\p{L}\d \t]/gu, '');
      if (flags.includes('f')) text = text.toUpperCase();
      return ordering ? ordering(text) : text;
    },
  };
}

const order = (a: Value = '', b: Value = ''): number => (a < b ? -1 : a > b ? 1 : 0);

/** Replaces the library's `sort`, which miscounts padded fields and keeps the wrong line for `-u`. */
export const sort: Tool = async (args, ctx) => {
  const options = parseOptions(args, 'bcdfghMnRrsuVzk:o:t:', LONG);
  const flags = [...'bdfghMnRrV'].filter(options.has).join('');
  const specs = options.list.filter(([letter]) => letter === 'k').map(([, spec]) => spec);
  const keys = (specs.length > 0 ? specs : ['1']).map((spec) => parseKey(spec, flags, options.get('t')));
  const end = options.has('z') ? '\0' : '\n';
  const lines = await readLines(ctx, options.operands, end);
  const rows = lines.map((line) => ({ line, values: keys.map((key) => key.extract(line)) }));
  const tieBreak = options.has('s') || options.has('u') ? 0 : options.has('r') ? -1 : 1;

  function compare(a: (typeof rows)[0], b: (typeof rows)[0]): number {
    for (let index = 0; index < keys.length; index++) {
      const result = order(a.values[index], b.values[index]);
      if (result) return keys[index]?.reverse ? -result : result;
    }
    return tieBreak * order(a.line, b.line);
  }

  if (options.has('c')) {
    const index = rows.findIndex((row, at) => compare(rows[at - 1] ?? row, row) > 0);
    return index < 0
      ? success()
      : failure(`sort: ${options.operands[0] ?? '-'}:${index + 1}: disorder: ${lines[index]}`);
  }
  const kept = rows
    .sort(compare)
    .filter((row, at) => !options.has('u') || at === 0 || compare(rows[at - 1] ?? row, row));
  const text = joinLines(
    kept.map((row) => row.line),
    end,
  );
  const target = options.get('o');
  if (target) await ctx.fs.writeFile(ctx.fs.resolvePath(ctx.cwd, target), text);
  return success(target ? '' : text);
};

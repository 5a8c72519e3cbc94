import { toArray, toBytes, toText } from '../text/bytes';
import { writeBinary } from './common/binary';
import { joinLines, parseOptions, readLines } from './common/options';
import { order, textTool, upperAscii } from './common/text-tool';

/** Compared item by item. */
type Value = (string | number | bigint)[];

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

/** The whole part is exact however long it is, as for times in nanoseconds. */
function number(text: string): Value {
  const [, sign = '', whole = '', fraction = ''] = /^[ \t]*(-?)(\d*)(\.\d*)?/.exec(text) ?? [];
  return [BigInt(`${sign}0${whole}`), Number(`${sign}0${fraction}`)];
}

/** Letters come before other characters, `~` before even the end, and endings such as `.tar.gz` count last. */
function version(text: string): Value {
  const rank = (byte: string): string =>
    byte === '~' ? '\0' : /[A-Za-z]/.test(byte) ? byte : String.fromCharCode(byte.charCodeAt(0) + 256);
  const key = (name: string): string =>
    name.replace(
      /(\D*)0*(\d*)/g,
      (_, letters: string, digits: string) =>
        `${letters.replace(/[^]/g, rank)}\x01${String.fromCharCode(digits.length)}${digits}`,
    );
  const group = ['', '.', '..'].indexOf(text);
  return [
    group >= 0 ? group : text[0] === '.' ? 3 : 4,
    key(text.replace(/(?<!^)(\.[A-Za-z~][A-Za-z\d~]*)+$/, '')),
    key(text),
  ];
}

const ORDERINGS: Record<string, (text: string) => Value> = {
  n: number,
  g: (text) => [Number.isNaN(parseFloat(text)) ? -Infinity : parseFloat(text)],
  h(text) {
    const unit = ' KMGTPE'.indexOf(/^[ \t]*-?[\d.]+([kKMGTPE])/.exec(text)?.[1]?.toUpperCase() ?? ' ');
    return [unit && unit * Math.sign(parseFloat(text)), ...number(text)];
  },
  M: (text) => [MONTHS.indexOf(text.trimStart().slice(0, 3).toUpperCase())],
  V: version,
  R: () => [Math.random()],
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
      const startOf = (field: string, own: string): number => {
        const start = fields[Number(field) - 1]?.[0] ?? line.length;
        return (firstFlags + lastFlags ? own : flags).includes('b')
          ? start + line.slice(start).search(/[^ \t]|$/)
          : start;
      };
      const end = Number(lastColumn)
        ? startOf(last, lastFlags) + Number(lastColumn)
        : fields[Number(last) - 1]?.[1];
      let text = line.slice(startOf(first, firstFlags) + Number(firstColumn) - 1, end);
      if (flags.includes('d')) text = text.replace(/[^A-Za-z\d \t]/g, '');
      if (flags.includes('f')) text = upperAscii(text);
      return ordering ? ordering(text) : [text];
    },
  };
}

function compareValues(a: Value = [], b: Value = []): number {
  for (let at = 0; at < a.length && at < b.length; at++) if (a[at] !== b[at]) return order(a[at], b[at]);
  return a.length - b.length;
}

export const sort = textTool(
  'sort',
  async (args, run) => {
    const options = parseOptions(args, 'bcdfghMnRrsuVzk:o:t:', LONG);
    const flags = [...'bdfghMnRrV'].filter(options.has).join('');
    const specs = options.list.filter(([letter]) => letter === 'k').map(([, spec]) => spec);
    const separator = options.get('t');
    if (separator !== undefined && toBytes(separator).length !== 1)
      throw new Error(`the separator must be one byte, not '${separator}'`);
    const keys = (specs.length > 0 ? specs : ['1']).map((spec) => parseKey(spec, flags, separator));
    const end = options.has('z') ? '\0' : '\n';
    const lines = await readLines(run.ctx, options.operands, end);
    const rows = lines.map((line) => ({ line, values: keys.map((key) => key.extract(line)) }));
    const tieBreak = options.has('s') || options.has('u') ? 0 : options.has('r') ? -1 : 1;

    function compare(a: (typeof rows)[0], b: (typeof rows)[0]): number {
      for (let index = 0; index < keys.length; index++) {
        const result = compareValues(a.values[index], b.values[index]);
        if (result) return keys[index]?.reverse ? -result : result;
      }
      return tieBreak * order(a.line, b.line);
    }

    if (options.has('c')) {
      const index = rows.findIndex(
        (row, at) => at > 0 && compare(rows[at - 1] ?? row, row) >= (options.has('u') ? 0 : 1),
      );
      if (index >= 0)
        run.fail(`${options.operands[0] ?? '-'}:${index + 1}: disorder: ${toText(lines[index] ?? '')}`, 1);
      return;
    }
    const kept = rows
      .sort(compare)
      .filter((row, at) => !options.has('u') || at === 0 || compare(rows[at - 1] ?? row, row));
    const text = joinLines(
      kept.map((row) => row.line),
      end,
    );
    const target = options.get('o');
    if (target) await writeBinary(run.ctx, target, toArray(text));
    else run.write(text);
  },
  2,
);

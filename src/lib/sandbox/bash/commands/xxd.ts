import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { success } from '../library';
import { binaryOutput, readBinary, writeBinary } from './common/binary';
import { joinLines, parseOptions, type Options, type Tool } from './common/options';
import { UnpackLimit } from './common/unpack-limit';

/** xxd spells its long options with one dash. */
const LONG =
  /^--?(p)(?:s|lain|ostscript)$|^--?(r)evert$|^--?(l)en$|^--?(s)eek$|^--?(c)ols$|^--?(g)roupsize$|^--?(b)its$|^--?(i)nclude$/;
const MAX_COLUMNS = 256;

export const xxd: Tool = async (args, ctx) => {
  const short = args.map((arg) =>
    arg.replace(LONG, (_, ...letters: unknown[]) => `-${String(letters.find(Boolean))}`),
  );
  const options = parseOptions(short, 'prubidl:s:c:g:o:');
  const [source = '-', target = '-', extra] = options.operands;
  if (extra !== undefined) throw new Error(`extra operand '${extra}'`);
  const given = [...'pbi'].filter(options.has);
  if (given.length > 1) throw new Error(`-${given.join(' with -')} is not supported`);
  const input = await readBinary(ctx, source);
  // xxd -r patches a file that exists.
  const patched =
    options.has('r') && target !== '-' ? await readBinary(ctx, target).catch(() => undefined) : undefined;
  const output = options.has('r')
    ? revert(input, options, patched)
    : encodeText(joinLines(dump(input, options, source)));
  if (target === '-') return binaryOutput([output]);
  await writeBinary(ctx, target, output);
  return success();
};

/** Decimal, octal or hexadecimal, as in C. */
function numberOf({ get }: Options, letter: string): number | undefined {
  const text = get(letter);
  if (text === undefined) return undefined;
  const [, sign, digits] = /^\+?(-?)(0x[\da-f]+|0[0-7]*|[1-9]\d*)$/i.exec(text) ?? [];
  if (!digits || (sign && letter !== 's')) throw new Error(`invalid number '${text}' for -${letter}`);
  return Number(digits.replace(/^0(?=\d)/, '0o')) * (sign ? -1 : 1);
}

function dump(input: Bytes, options: Options, source: string): string[] {
  const { has } = options;
  const seek = numberOf(options, 's') ?? 0;
  const start = seek < 0 ? input.length + seek : seek;
  if (start < 0) throw new Error('Sorry, cannot seek.');
  const bytes = input.subarray(start, start + (numberOf(options, 'l') ?? Infinity));
  // A dump is several times the size of its input.
  new UnpackLimit().addBytes(bytes.length * (has('b') ? 12 : 6));
  const asked = numberOf(options, 'c');
  const columns =
    asked === 0 && has('p') ? bytes.length : asked || (has('p') ? 30 : has('i') ? 12 : has('b') ? 6 : 16);
  if (columns > MAX_COLUMNS && !has('p') && !has('i'))
    throw new Error(`invalid number of columns (max. ${MAX_COLUMNS}).`);

  const digits = Array.from({ length: 256 }, (_, byte) => {
    const text = has('b') ? byte.toString(2).padStart(8, '0') : byte.toString(16).padStart(2, '0');
    return has('u') ? text.toUpperCase() : text;
  });
  const spell = (row: Bytes): string[] => Array.from(row, (byte) => digits[byte] as string);
  const rows = <T>(format: (row: Bytes, at: number) => T): T[] =>
    Array.from({ length: Math.ceil(bytes.length / (columns || 1)) }, (_, index) =>
      format(bytes.subarray(index * columns, (index + 1) * columns), index * columns),
    );
  if (has('p')) return rows((row) => spell(row).join(''));
  if (has('i')) {
    const prefix = has('u') ? '0X' : '0x';
    const lines = rows(
      (row, at) => `  ${prefix}${spell(row).join(`, ${prefix}`)}${at + columns < bytes.length ? ',' : ''}`,
    );
    const name = source.replace(/\W/g, '_').replace(/^\d/, '__$&');
    return source === '-'
      ? lines
      : [`unsigned char ${name}[] = {`, ...lines, '};', `unsigned int ${name}_len = ${bytes.length};`];
  }

  const group = (numberOf(options, 'g') ?? (has('b') ? 1 : 2)) || columns;
  const grouped = (row: Bytes): string =>
    spell(row)
      .map((text, index) => (index > 0 && index % group === 0 ? ` ${text}` : text))
      .join('');
  const width = grouped(new Uint8Array(columns)).length;
  const first = start + (numberOf(options, 'o') ?? 0);
  return rows((row, at) => {
    const text = String.fromCharCode(...row).replace(/[^ -~]/g, '.');
    return `${(first + at).toString(has('d') ? 10 : 16).padStart(8, '0')}: ${grouped(row).padEnd(width)}  ${text}`;
  });
}

function parseHex(text: string): Bytes {
  const bytes = new Uint8Array(text.length >> 1);
  let length = 0;
  for (const [pair] of text.matchAll(/[\da-f]{2}/gi)) bytes[length++] = parseInt(pair, 16);
  return bytes.subarray(0, length);
}

function revert(input: Bytes, options: Options, original: Bytes = new Uint8Array()): Bytes {
  const unsupported = [...'bidlo'].find(options.has);
  if (unsupported) throw new Error(`-r with -${unsupported} is not supported`);
  const text = new TextDecoder().decode(input);
  const shift = numberOf(options, 's') ?? 0;
  const pieces = options.has('p')
    ? [{ at: 0, bytes: parsePlain(text) }]
    : parseRows(text, numberOf(options, 'c') || 16);
  const end = pieces.reduce(
    (most, { at, bytes }) => Math.max(most, at + shift + bytes.length),
    original.length,
  );
  new UnpackLimit().addBytes(end);
  const output = new Uint8Array(end);
  output.set(original);
  for (const { at, bytes } of pieces) {
    if (at + shift < 0) throw new Error('Sorry, cannot seek backwards.');
    output.set(bytes, at + shift);
  }
  return output;
}

/** Single separators, as in `0x41,0x42` or `41:42`, are passed over. */
function parsePlain(text: string): Bytes {
  const joined = text.replace(/\s/g, '');
  const [other] = /[^\da-f]{2,20}/i.exec(joined) ?? [];
  if (other) throw new Error(`'${other}' is not hexadecimal`);
  return parseHex(joined);
}

/** The bytes of a row end at two spaces, where its text begins. */
function parseRows(text: string, columns: number): { at: number; bytes: Bytes }[] {
  return text.split('\n').flatMap((line) => {
    if (/^\s*\*?\s*$/.test(line)) return [];
    const [, offset, hex = ''] = /^\s*([\da-f]+)[:\s]\s{0,2}((?:[\da-f]{2} ?)*)/i.exec(line) ?? [];
    if (!offset) throw new Error('a line does not start with an offset; use -r -p for plain hexadecimal');
    return { at: parseInt(offset, 16), bytes: parseHex(hex).subarray(0, columns) };
  });
}

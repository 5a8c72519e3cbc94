/** `echo` and `printf`, which work in bytes as Bash's do. */
import { binary, bytesOf } from '../io/output';
import { failure, type ExecResult } from '../library';
import { toBytes, toText } from '../text/bytes';
import { unescape } from '../text/escapes';
import { fixed, general } from '../text/numbers';
import type { Invocation } from './builtins';

const CONVERSION = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?[hlLjzt]*(\([^)]*\)T|[^]?)/g;
const INTEGER = /^\s*([-+]?)(0[xX][\da-fA-F]+|0[0-7]*|\d+)/;
const FLOAT = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i;
const BASES: Record<string, number> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };
const LARGEST = 2n ** 63n - 1n;

export function echo({ shell, args }: Invocation): ExecResult {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const options = (start < 0 ? args : args.slice(0, start)).join('');
  const source = toBytes(start < 0 ? '' : args.slice(start).join(' '));
  const escapes = /[eE]/.test(options) ? /e[^E]*$/.test(options) : shell.ctx.state.shoptOptions.xpg_echo;
  const { bytes, stopped } = escapes ? unescape(source, 'echo') : { bytes: source, stopped: false };
  return binary(stopped || options.includes('n') ? bytes : `${bytes}\n`);
}

/** The arguments after the format, read one by one, with what was wrong with them. */
class Operands {
  stderr = '';
  exitCode = 0;

  constructor(readonly rest: string[]) {}

  next(): string {
    return this.rest.shift() ?? '';
  }

  integer(signed = true): bigint {
    const text = this.next();
    if (/^['"]/.test(text)) return BigInt(characterCode(text));
    const [all = '', sign, digits = '0'] = INTEGER.exec(text) ?? [];
    if (all !== text) this.fail(`${text}: invalid number`);
    const size = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    const largest = signed ? LARGEST + BigInt(sign === '-') : 2n * LARGEST + 1n;
    if (size > largest) this.stderr += `bash: printf: warning: ${text}: Numerical result out of range\n`;
    if (size > largest && !signed) return largest;
    const value = (size > largest ? largest : size) * (sign === '-' ? -1n : 1n);
    return signed ? value : BigInt.asUintN(64, value);
  }

  float(): number {
    const text = this.next();
    if (/^['"]/.test(text)) return characterCode(text);
    if (/^(0x[\da-f]+|nan)$/i.test(text)) return Number(text);
    if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === '-' ? -Infinity : Infinity;
    const [number = ''] = FLOAT.exec(text) ?? [];
    if (number !== text) this.fail(`${text}: invalid number`);
    return Number(number);
  }

  fail(message: string): void {
    this.stderr += `bash: printf: ${message}\n`;
    this.exitCode = 1;
  }
}

/** The value of `'c`. A byte that is not UTF-8 gives its own value. */
function characterCode(quoted: string): number {
  const code = quoted.codePointAt(1) ?? 0;
  return code >= 0xdc80 && code <= 0xdcff ? code & 0xff : code;
}

function quote(text: string): string {
  if (text === '') return "''";
  if (!/[\p{Cc}\p{Cs}]/u.test(text))
    return text.replace(/[ !"$&'()*,;<>?[\\\]^`{|}]|^#|(?<=^|[:=])~/g, '\\$&');
  const escape = (character: string): string => {
    const letter = "abEfnrtv\\'"["\x07\b\x1b\f\n\r\t\v\\'".indexOf(character)];
    const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
    return letter ? `\\${letter}` : [...toBytes(character)].map(octal).join('');
  };
  return `$'${text.replace(/[\p{Cc}\p{Cs}\\']/gu, escape)}'`;
}

/** A number as its sign or base, and its digits. Zeros are padded between the two. */
function numberParts(
  type: string,
  flags: string,
  precision: number | undefined,
  operands: Operands,
): [string, string] {
  const plus = flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  if (type in BASES) {
    const signed = 'di'.includes(type);
    const value = operands.integer(signed);
    const digits = (
      precision === 0 && !value ? '' : (value < 0 ? -value : value).toString(BASES[type])
    ).padStart(precision ?? 0, '0');
    const base = flags.includes('#') && value ? ({ o: '0', x: '0x', X: '0x' }[type] ?? '') : '';
    return [value < 0 ? '-' : signed ? plus : base, digits];
  }
  const value = operands.float();
  const [size, places] = [Math.abs(value), precision ?? 6];
  const sign = value < 0 || Object.is(value, -0) ? '-' : plus;
  if (!Number.isFinite(size)) return [sign, Number.isNaN(size) ? 'nan' : 'inf'];
  if (/e/i.test(type)) return [sign, size.toExponential(places).replace(/(?<=e.)\d$/, '0$&')];
  return [sign, /f/i.test(type) ? fixed(size, places) : general(size, places)];
}

/** Goes through the format once. `stopped` is whether that ends the output. `time` does `%(…)T`. */
async function applyFormat(
  format: string,
  operands: Operands,
  time: (spec: string, value: string) => Promise<string>,
): Promise<{ bytes: string; stopped: boolean }> {
  let [bytes, position] = ['', 0];
  for (const match of format.matchAll(CONVERSION)) {
    bytes += unescape(format.slice(position, match.index), 'format').bytes;
    position = match.index + match[0].length;
    const [, flags = '', widthText, precisionText, type = ''] = match;
    const size = (text?: string): number => (text === '*' ? Number(operands.integer()) : Number(text));
    const width = size(widthText);
    const precision = [size(precisionText)].find((value) => value >= 0);
    const left = flags.includes('-') || width < 0;
    let piece: string;
    let stopped = false;
    if (type === '%') piece = '%';
    else if (type === 'c') piece = toBytes(operands.next())[0] ?? '\0';
    else if (/^[diuoxXeEfFgG]$/.test(type)) {
      const [prefix, digits] = numberParts(type, flags, precision, operands);
      const zeros = flags.includes('0') && !left && !(type in BASES && precision !== undefined);
      piece = prefix + digits.padStart(zeros ? width - prefix.length : 0, '0');
      if (/[A-Z]/.test(type)) piece = piece.toUpperCase();
    } else {
      if (type === 's') piece = toBytes(operands.next());
      else if (type === 'q') piece = toBytes(quote(operands.next()));
      else if (type === 'b') ({ bytes: piece, stopped } = unescape(toBytes(operands.next()), 'argument'));
      else if (type.length > 1) piece = await time(`%${toText(type)}`, operands.next() || '-1');
      else {
        operands.fail(`\`${match[0]}': unsupported format character`);
        return { bytes, stopped: true };
      }
      piece = piece.slice(0, precision);
    }
    bytes += left ? piece.padEnd(Math.abs(width)) : piece.padStart(width);
    if (stopped) return { bytes, stopped };
  }
  return { bytes: bytes + unescape(format.slice(position), 'format').bytes, stopped: false };
}

/** The library's `printf` still does `%(…)T`, and the assignment of `-v`. */
export async function printf({ args, run }: Invocation): Promise<ExecResult> {
  const rest = args.flatMap((arg, index) => (index === 0 && /^-v./.test(arg) ? ['-v', arg.slice(2)] : arg));
  const variable = rest[0] === '-v' ? rest.splice(0, 2)[1] : undefined;
  if (rest[0] === '--') rest.shift();
  const format = rest.shift();
  if (format === undefined) return failure('printf: usage: printf [-v var] format [arguments]', 2);

  const time = async (...given: string[]): Promise<string> => bytesOf(await run(given));
  const operands = new Operands(rest);
  let output = '';
  for (let more = true; more;) {
    const before = rest.length;
    const { bytes, stopped } = await applyFormat(toBytes(format), operands, time);
    output += bytes;
    more = !stopped && rest.length > 0 && rest.length < before;
  }
  const { stderr, exitCode } = operands;
  if (variable === undefined) return { ...binary(output), stderr, exitCode };
  const assigned = await run(['-v', variable, '%s', toText(output.replace(/\0[^]*/, ''))]);
  return assigned.exitCode ? assigned : { stdout: '', stderr, exitCode };
}

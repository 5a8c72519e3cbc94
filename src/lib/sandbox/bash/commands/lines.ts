/** Tools that pick, number or reorder lines. */
import { toArray, toBytes, toText } from '../text/bytes';
import { writeBinary } from './common/binary';
import { joinLines, parseOptions, type Tool } from './common/options';
import { Pattern } from './common/regex';
import { count, splitLines, textTool, upperAscii, wholeLines } from './common/text-tool';

/** Reads a count such as `5`, `2K` or `1MB`. */
function size(text: string): number {
  const [, digits, unit = ' ', decimal] = /^[-+]?(\d+)(?:([kKMG])(?:iB|(B))?)?$/.exec(text) ?? [];
  if (!digits) throw new Error(`invalid number '${text}'`);
  return Number(digits) * (decimal ? 1000 : 1024) ** ' KMG'.indexOf(unit.toUpperCase());
}

/** `head` or `tail`. `range` gives what to keep of `length` lines or bytes. */
function endTool(name: string, range: (amount: string, length: number) => [number, number]): Tool {
  const long = { lines: 'n', bytes: 'c', quiet: 'q', silent: 'q', verbose: 'v' };
  return textTool(name, async (args, run) => {
    const given = args.map((arg, at) =>
      at === 0 ? arg.replace(name === 'tail' ? /^(-|(?=\+))(?=\+?\d+$)/ : /^-(?=\d+$)/, '-n') : arg,
    );
    const { list, operands, has } = parseOptions(given, 'qvn:c:', long);
    const [unit, amount = '10'] = list.findLast(([letter]) => 'nc'.includes(letter)) ?? [];
    if (name === 'tail' && amount[0] !== '+' && size(amount) === 0) return;
    for (const [index, { name: file, bytes }] of (await run.inputs(operands)).entries()) {
      if (has('v') || (operands.length > 1 && !has('q')))
        run.print(`${index ? '\n' : ''}==> ${file === '-' ? 'standard input' : file} <==\n`);
      const units = unit === 'c' ? bytes : wholeLines(bytes);
      const kept = units.slice(...range(amount, units.length).map((at) => Math.max(at, 0)));
      run.write(typeof kept === 'string' ? kept : kept.join(''));
    }
  });
}

export const head = endTool('head', (amount, length) => [
  0,
  amount[0] === '-' ? length - size(amount) : size(amount),
]);
export const tail = endTool('tail', (amount, length) => [
  amount[0] === '+' ? size(amount) - 1 : length - size(amount),
  length,
]);

export const tac = textTool('tac', async (args, run) => {
  for (const { bytes } of await run.inputs(parseOptions(args, '').operands))
    run.write(wholeLines(bytes).reverse().join(''));
});

export const rev = textTool('rev', async (args, run) => {
  for (const { bytes } of await run.inputs(parseOptions(args, '').operands))
    run.print(toText(bytes).replace(/[^\n]+/g, (line) => [...line].reverse().join('')));
});

/** A byte as `cat -v` shows it. */
function visible(byte: string): string {
  const code = byte.charCodeAt(0) & 0x7f;
  const shown = code < 32 || code === 127 ? `^${String.fromCharCode(code ^ 64)}` : String.fromCharCode(code);
  return byte > '\x7f' ? `M-${shown}` : shown;
}

export const cat = textTool('cat', async (args, run) => {
  const long = {
    number: 'n',
    'number-nonblank': 'b',
    'squeeze-blank': 's',
    'show-all': 'A',
    'show-ends': 'E',
    'show-tabs': 'T',
    'show-nonprinting': 'v',
  };
  const { operands, has } = parseOptions(args, 'AbeEnstTuv', long);
  const hasAny = (letters: string): boolean => [...letters].some(has);
  let bytes = (await run.inputs(operands)).map((input) => input.bytes).join('');
  if (has('s')) bytes = bytes.replace(/(^\n|\n\n)\n+/g, '$1');
  if (hasAny('Aetv')) bytes = bytes.replace(/[^\t\n -~]/g, visible);
  if (hasAny('AtT')) bytes = bytes.replaceAll('\t', '^I');
  let number = 0;
  if (hasAny('nb'))
    bytes = bytes.replace(
      has('b') ? /[^\n]+/g : /[^\n]*\n|[^\n]+/g,
      (line) => `${String(++number).padStart(6)}\t${line}`,
    );
  run.write(hasAny('AeE') ? bytes.replace(/\r?\n/g, (end) => (end === '\n' ? '$\n' : '^M$\n')) : bytes);
});

export const nl = textTool('nl', async (args, run) => {
  const long = { 'body-numbering': 'b', 'number-format': 'n', 'number-width': 'w', 'number-separator': 's' };
  const { operands, get } = parseOptions(args, 'b:n:w:s:v:i:', long);
  const [style, format, separator] = [get('b') ?? 't', get('n') ?? 'rn', get('s') ?? '\t'];
  if (!/^([atn]$|p)/.test(style) || !/^(ln|rn|rz)$/.test(format))
    throw new Error('invalid numbering style or format');
  const pattern = style[0] === 'p' ? new Pattern(style.slice(1), 'basic') : undefined;
  const [width, step] = [count(get('w'), 6), count(get('i'), 1)];
  let number = count(get('v'), 1) - step;
  for (const { bytes } of await run.inputs(operands))
    for (const line of splitLines(toText(bytes))) {
      if (/^(\\:){1,3}$/.test(line)) throw new Error('sections are not supported');
      const digits =
        (pattern?.test(line) ?? (style === 'a' || (style === 't' && line))) ? String((number += step)) : '';
      const label =
        format === 'ln' ? digits.padEnd(width) : digits.padStart(width, format === 'rz' ? '0' : ' ');
      run.print(`${digits ? label + separator : ' '.repeat(width + toBytes(separator).length)}${line}\n`);
    }
});

export const uniq = textTool('uniq', async (args, run) => {
  const long = {
    count: 'c',
    repeated: 'd',
    unique: 'u',
    'ignore-case': 'i',
    'skip-fields': 'f',
    'skip-chars': 's',
    'check-chars': 'w',
    'zero-terminated': 'z',
  };
  const { operands, has, get } = parseOptions(args, 'cdDuizf:s:w:', long);
  const [source = '-', target] = operands;
  const fields = new RegExp(`^(?:[ \\t]*[^ \\t]*){${count(get('f'), 0)}}`);
  const [skipped, width, end] = [count(get('s'), 0), count(get('w'), Infinity), has('z') ? '\0' : '\n'];
  const groups: { key: string; lines: string[] }[] = [];
  for (const line of splitLines(await run.read(source), end)) {
    const compared = line.replace(fields, '').slice(skipped, skipped + width);
    const key = has('i') ? upperAscii(compared) : compared;
    if (groups.at(-1)?.key !== key) groups.push({ key, lines: [] });
    groups.at(-1)?.lines.push(line);
  }
  const kept = groups
    .filter(({ lines }) => (lines.length > 1 ? !has('u') : !has('d') && !has('D')))
    .flatMap(({ lines }) =>
      has('D') ? lines : (has('c') ? `${String(lines.length).padStart(7)} ` : '') + lines[0],
    );
  if (target && target !== '-') await writeBinary(run.ctx, target, toArray(joinLines(kept, end)));
  else run.write(joinLines(kept, end));
});

import { toBytes } from '../text/bytes';
import { parseOptions } from './common/options';
import { textTool } from './common/text-tool';

const BYTES = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const CLASSES: Record<string, RegExp> = {
  alnum: /[A-Za-z\d]/,
  alpha: /[A-Za-z]/,
  blank: /[ \t]/,
  cntrl: /[^ -~\x80-\xff]/,
  digit: /\d/,
  graph: /[!-~]/,
  lower: /[a-z]/,
  print: /[ -~]/,
  punct: /[!-/:-@[-`{-~]/,
  space: /[ \t-\r]/,
  upper: /[A-Z]/,
  xdigit: /[\dA-Fa-f]/,
};
const ONE = String.raw`\\[0-7]{1,3}|\\?[^]`;
const ITEM = new RegExp(String.raw`\[:(\w+):\]|\[=(.)=\]|\[(${ONE})\*(\d*)\]|(${ONE})(?:-(${ONE}))?`, 'g');

function byteOf(text: string): string {
  if (text.length === 1) return text;
  return /[0-7]/.test(text)
    ? String.fromCharCode(parseInt(text.slice(1), 8) & 0xff)
    : (CONTROLS[text.slice(1)] ?? text.slice(1));
}

/** The bytes that a set lists. `[x*]` fills it up to `length`. */
function expandSet(set: string, length = 0): string[] {
  const parts = Array.from(
    toBytes(set).matchAll(ITEM),
    ([all, name, same, repeated, times, first = same ?? '', last = first]) => {
      if (repeated)
        return {
          filler: times ? '' : byteOf(repeated),
          bytes: byteOf(repeated).repeat(Math.min(Number(times), 65_536)),
        };
      const [low, high] = [byteOf(first), byteOf(last)];
      const bytes = BYTES.filter((byte) =>
        name ? CLASSES[name]?.test(byte) : byte >= low && byte <= high,
      ).join('');
      if (!bytes) throw new Error(`invalid class or range '${all}'`);
      return { filler: '', bytes };
    },
  );
  const room = Math.max(0, length - parts.reduce((sum, { bytes }) => sum + bytes.length, 0));
  return [...parts.map(({ filler, bytes }) => bytes + filler.repeat(room)).join('')];
}

/** Works on bytes, as GNU's does. */
export const tr = textTool('tr', async (args, run) => {
  const long = { complement: 'c', delete: 'd', 'squeeze-repeats': 's', 'truncate-set1': 't' };
  const { operands, has } = parseOptions(args, '+cCdst', long);
  const [first = '', second] = operands;
  const allowed = has('d') ? [has('s') ? 2 : 1] : has('s') ? [1, 2] : [2];
  if (!allowed.includes(operands.length))
    throw new Error(`give ${allowed.join(' or ')} sets, not ${operands.length}`);
  const listed = expandSet(first);
  const from = has('c') || has('C') ? BYTES.filter((byte) => !listed.includes(byte)) : listed;
  const to = second === undefined ? from : expandSet(second, from.length);
  if (!has('d') && !has('t') && from.length > 0 && to.length === 0)
    throw new Error('the second set must not be empty');
  const mapping = new Map(
    from.map((byte, at) => [byte, has('d') ? '' : (to[at] ?? (has('t') ? byte : to.at(-1)))]),
  );
  const anyOf = (bytes: string[]): string => `[${bytes.join('').replace(/[\\\]^-]/g, '\\$&')}]`;
  const bytes = (await run.read('-')).replace(
    new RegExp(anyOf(from), 'g'),
    (byte) => mapping.get(byte) ?? byte,
  );
  run.write(has('s') ? bytes.replace(new RegExp(`(${anyOf(to)})\\1+`, 'g'), '$1') : bytes);
});

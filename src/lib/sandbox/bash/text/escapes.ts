/** Backslash escapes, from bytes to bytes. */
import { toBytes, toText } from './bytes';

const LETTERS: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  E: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};
const COMMON = String.raw`[abeEfnrtv\\]|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}`;

/** What may follow the backslash differs from place to place. */
const ESCAPES = {
  echo: new RegExp(String.raw`\\(${COMMON}|0[0-7]{0,3}|c[^]*)`, 'g'),
  argument: new RegExp(String.raw`\\(${COMMON}|0?[0-7]{1,3}|c[^]*)`, 'g'),
  format: new RegExp(String.raw`\\(${COMMON}|[0-7]{1,3}|['"?])`, 'g'),
  quotes: new RegExp(String.raw`\\(${COMMON}|[0-7]{1,3}|['"?]|c[^])`, 'g'),
};

/** `stopped` is whether a `\c` has ended the output. */
export function unescape(source: string, place: keyof typeof ESCAPES): { bytes: string; stopped: boolean } {
  let stopped = false;
  const bytes = source.replace(ESCAPES[place], (_, escape: string) => {
    const [letter, digits] = [escape.charAt(0), escape.slice(1)];
    if (/\d/.test(letter)) return String.fromCharCode(parseInt(escape, 8) & 0xff);
    if (letter === 'x') return String.fromCharCode(parseInt(digits, 16));
    if (/u/i.test(letter)) return toBytes(String.fromCodePoint(Math.min(parseInt(digits, 16), 0x10ffff)));
    if (letter !== 'c') return LETTERS[letter] ?? letter;
    if (place === 'quotes') return digits === '?' ? '\x7f' : String.fromCharCode(digits.charCodeAt(0) & 0x1f);
    stopped = true;
    return '';
  });
  return { bytes, stopped };
}

/** The text between the quotes of `$'…'`. A variable cannot hold a zero byte, so it ends at the first. */
export function unescapeQuoted(source: string): string {
  return toText(unescape(toBytes(source), 'quotes').bytes.replace(/\0[^]*/, ''));
}

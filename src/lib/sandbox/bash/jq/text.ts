/** `jq`'s work on text, where the library's is wrong. */
import { valuesOf, type AstNode, type Scope } from './scope';

const TO_TEXT: AstNode = { type: 'Call', name: 'tostring', args: [] };
const DAY_MS = 86_400_000;

/** A part with several values gives a string for each. */
export function interpolate(input: unknown, parts: (string | AstNode)[], scope: Scope): string[] {
  return parts.reduce<string[]>(
    (starts, part) => {
      const texts =
        typeof part === 'string'
          ? [part]
          : valuesOf<string>({ type: 'Pipe', left: part, right: TO_TEXT }, input, scope);
      return texts.flatMap((text) => starts.map((start) => start + text));
    },
    [''],
  );
}

function textOf(node: AstNode | undefined, input: unknown, scope: Scope): string {
  return String((node && valuesOf(node, input, scope)[0]) ?? '');
}

/** The first match, or all of them under the flag `g`. */
export function matchesIn(
  text: string,
  [pattern, flags]: (AstNode | undefined)[],
  scope: Scope,
  everywhere = false,
): RegExpExecArray[] {
  const given = textOf(flags, text, scope);
  const matches = scope.regex(textOf(pattern, text, scope), `${given.replace('g', '')}g`).matchAll(text);
  if (everywhere || given.includes('g')) return [...matches];
  const [first] = matches;
  return first ? [first] : [];
}

/** The library's engine does not tell where a group matched, or which has which name. */
export function describeMatch(match: RegExpExecArray): object {
  const captures = match
    .slice(1)
    .map((group) => ({ offset: null, length: group?.length ?? 0, string: group, name: null }));
  return { offset: match.index, length: match[0].length, string: match[0], captures };
}

/** The replacement is a filter, which is given each match's named groups. */
export function substitute(
  text: string,
  [pattern, replacement, flags]: AstNode[],
  everywhere: boolean,
  scope: Scope,
): string {
  let [result, at] = ['', 0];
  for (const { 0: found, index, groups = {} } of matchesIn(text, [pattern, flags], scope, everywhere)) {
    result += text.slice(at, index) + textOf(replacement, groups, scope);
    at = index + found.length;
  }
  return result + text.slice(at);
}

/** Fills in the directives that the library's `strftime` lacks, and refuses those that neither knows. */
export function spellTime(format: string, date: Date): string {
  const [weekday = '', day = '', month = '', year = ''] = date.toUTCString().split(/,? /);
  const hour = date.getUTCHours();
  const dayOfYear = Math.floor((date.getTime() - Date.UTC(Number(year), 0)) / DAY_MS) + 1;
  const spellings: Record<string, string> = {
    a: weekday,
    b: month,
    e: day.replace(/^0/, ' '),
    y: year.slice(-2),
    j: String(dayOfYear).padStart(3, '0'),
    I: String(hour % 12 || 12).padStart(2, '0'),
    p: hour < 12 ? 'AM' : 'PM',
    s: String(Math.floor(date.getTime() / 1000)),
    z: '+0000',
    F: '%Y-%m-%d',
    T: '%H:%M:%S',
  };
  return format.replace(/%(.)/g, (directive, letter: string) => {
    const spelling = 'YmdHMSABZ%'.includes(letter) ? directive : spellings[letter];
    if (spelling === undefined) throw new Error(`${directive} is not supported in strftime`);
    return spelling;
  });
}

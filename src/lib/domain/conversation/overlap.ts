/** Finds how much of a text's end its continuation says again. */

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
/** These scripts put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** Nested blocks end in such lines, one after another. */
const CLOSER = /^(?:<\/\w+>|end|fi|done|[^\p{L}\p{N}])$/u;
const NEVER_DOUBLED = /^(?:the|an?|and|of|to)$/;
const SHORTEST_QUOTE = 24;
const LONGEST_QUOTE = 240;

export function lastLineOf(text: string): string {
  return text.slice(text.lastIndexOf('\n') + 1);
}

/** Enough of a text's end to be told from any other place in it, from the start of a line if one is near. */
export function lastWordsOf(text: string): string {
  const whole = text.trimEnd();
  const tail = whole.slice(-LONGEST_QUOTE).replace(/^[\udc00-\udfff]/, '');
  for (const boundary of [/\n/g, / /g]) {
    const quote = Array.from(tail.matchAll(boundary), ({ index }) => tail.slice(index).trimStart()).findLast(
      (end) => end.length >= SHORTEST_QUOTE && whole.indexOf(end) === whole.length - end.length,
    );
    if (quote) return quote;
    if (tail === whole) break;
  }
  return tail.trimStart();
}

/** What `rest` adds after repeating the end of `start`, whatever its white space. Undefined if it repeats nothing. */
export function afterRepeat(start: string, rest: string): string | undefined {
  const before = squeezed(start);
  const after = squeezed(rest).slice(0, before.length);
  const borders = bordersOf(`${after}\n${before.slice(-after.length)}`);
  const length = after ? (borders.at(-1) ?? 0) : 0;
  if (length === 0) return undefined;

  const repeat = after.slice(0, length);
  const earlier = before.slice(0, -length);
  const border = borders[length - 1] ?? 0;
  const isPattern = (border > 0 && border >= (length - 1) / 2) || earlier.trimEnd().endsWith(repeat);
  // What was already repeating itself, as rows of zeros do, may well go on doing so.
  if (isPattern && repeat !== squeezed(lastLineOf(start))) return undefined;
  if (completesRow(start, rest)) return undefined;

  const end = offsetOf(rest, repeat);
  const news = rest.slice(end);
  const gap = start.slice(start.trimEnd().length);
  // A word or line that had ended must end in the repeat too.
  if (gap && !(gap.includes('\n') ? /^[ \t\r]*(?:\n|$)/ : /^(?:\s|$)/).test(news)) return undefined;
  return isRepeat(start, rest.slice(0, end), earlier.at(-1) ?? ' ', news) ? news : undefined;
}

/** Whether a match is more than chance. `previous` is the character before it in `start`. */
function isRepeat(start: string, match: string, previous: string, news: string): boolean {
  const text = match.trim();
  const line = lastLineOf(start.trimEnd());
  const lineEnded = start.includes('\n', start.trimEnd().length);
  if (text === line.trim()) {
    if (!lineEnded && /^\r?\n/.test(match) && /^(?:\r?\n|$)/.test(news)) return false;
    if (!lineEnded && match === line && line !== text) return true;
    if (CLOSER.test(text) || !WORD_CHARACTER.test(text))
      return !lineEnded && (start.endsWith(' ') || /^[|\\]/.test(text) || text === '$$');
    const indented = lastLineOf(match.trimEnd());
    return indented === line || indented === text || (!lineEnded && text.length > 1);
  }
  if (text.length >= SHORTEST_QUOTE) return true;
  if (lineEnded && !text.includes('\n')) return /\p{L}.* .*\p{L}/u.test(text);
  if (UNSPACED.test(text)) return text.length > 2;
  if (WORD_CHARACTER.test(previous) && WORD_CHARACTER.test(text.charAt(0))) return false;
  if (!/\p{L}.*\p{L}|\p{N}.*\s.*\p{N}/su.test(text)) return false;
  const isSetApart = /^\s/.test(match) || start.endsWith(' ');
  return /\s/.test(text) || !isSetApart || NEVER_DOUBLED.test(text);
}

/** Whether the two halves make a row as wide as the one above, so that cells which look repeated are not. */
function completesRow(start: string, rest: string): boolean {
  const [above = '', line = ''] = start.split('\n').slice(-2);
  const [next = ''] = rest.replace(/^ +/, '').split('\n', 1);
  const bars = (row: string): number => row.split('|').length;
  return (
    above.startsWith('|') && line.startsWith('|') && next.startsWith('|') && bars(line + next) === bars(above)
  );
}

function squeezed(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

/** Where a squeezed prefix of a text ends in the text itself. */
function offsetOf(text: string, prefix: string): number {
  let offset = 0;
  for (const word of prefix.split(' ')) offset = text.indexOf(word, offset) + word.length;
  return offset;
}

/** The prefix function of Knuth, Morris and Pratt: at each index, the longest proper prefix that also ends there. */
function bordersOf(text: string): Uint32Array {
  const borders = new Uint32Array(text.length);
  for (let index = 1, length = 0; index < text.length; index++) {
    while (length > 0 && text[index] !== text[length]) length = borders[length - 1] ?? 0;
    if (text[index] === text[length]) length++;
    borders[index] = length;
  }
  return borders;
}

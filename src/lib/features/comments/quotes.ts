/** Finds the text that a model has quoted, which it may have copied from the source or from how that looks. */
import type { Range } from './anchoring/context';

/** What a reader does not see: a link's address, a footnote's mark, a tag, an entity, an item's number or its checkbox. */
const UNSEEN = String.raw`\]\([^()\n]{0,2000}\)|\[\^[^\]\s]{1,40}\]|</?[a-z][a-z\d]{0,9} ?/?>|&[a-z]{2,8};|^ {0,12}(?:\d{1,9}[.)]|[-*+] \[[ x]\]) `;
const PIECE = new RegExp(String.raw`${UNSEEN}|(\p{L}\p{M}*|\p{N})`, 'gimu');
/** Scripts without spaces have no word boundaries to respect. */
const INSIDE_WORD = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]{2}$/u;
const ELLIPSIS = /\[?(?:…|\.{3})\]?/;
/** Enough to tell the model where else its quote is. */
const MOST_MATCHES = 20;

/** A text's letters and digits alone, in lower case. */
export function lettersOf(text: string): string {
  return outlineOf(text).letters;
}

/** A piece of Markdown without its commonest marks, for showing. It may begin or end inside one, so it cannot be parsed. */
export function withoutMarks(quote: string): string {
  return quote.replace(/\[([^\]\n]*)\]\([^)\n]*\)/g, '$1').replace(/\*\*|~~|`|^#{1,6} /gm, '') || quote;
}

/** The places that a quote can mean. The closest kind of match that there is hides the looser kinds. */
export function findQuote(text: string, quote: string): Range[] {
  const exact = rangesOf(text, quote.trim());
  const exactWords = take(exact, (range) => isWholeWords(text, range));
  if (exactWords.length > 0) return exactWords;
  const { letters, starts, ends } = outlineOf(text);
  const loosely = (part: string): Range[] => {
    const inText = function* (): Generator<Range> {
      for (const { from, to } of rangesOf(letters, lettersOf(part)))
        yield { from: starts[from] ?? 0, to: ends[to - 1] ?? 0 };
    };
    return take(inText(), (range) => isWholeWords(text, range));
  };
  const stop = /[.!?]$/.exec(quote.trim())?.[0];
  const whole = loosely(quote).map(({ from, to }) => ({ from, to: text[to] === stop ? to + 1 : to }));
  if (whole.length > 0) return whole;

  const parts = quote.split(ELLIPSIS).filter((part) => lettersOf(part));
  if (parts.length < 2) return take(rangesOf(text, quote.trim()));
  const tails = loosely(parts.at(-1) ?? '');
  return loosely(parts[0] ?? '').flatMap(({ from, to }) => {
    const tail = tails.find((each) => each.from >= to);
    return tail ? { from, to: tail.to } : [];
  });
}

/** For each of the letters, `starts` and `ends` give its offsets in the text. */
function outlineOf(text: string): { letters: string; starts: number[]; ends: number[] } {
  const outline = { letters: '', starts: [] as number[], ends: [] as number[] };
  for (const { 1: letter, index } of text.matchAll(PIECE)) {
    if (!letter) continue;
    const plain = letter < '\x80' && letter.length === 1 ? letter : letter.normalize('NFKC');
    outline.letters += plain.toLowerCase();
    while (outline.starts.length < outline.letters.length) {
      outline.starts.push(index);
      outline.ends.push(index + letter.length);
    }
  }
  return outline;
}

function* rangesOf(text: string, part: string): Generator<Range> {
  for (let from = part ? text.indexOf(part) : -1; from >= 0; from = text.indexOf(part, from + 1))
    yield { from, to: from + part.length };
}

function take(ranges: Iterable<Range>, test: (range: Range) => boolean = () => true): Range[] {
  const taken: Range[] = [];
  for (const range of ranges) if (test(range) && taken.push(range) === MOST_MATCHES) break;
  return taken;
}

function isWholeWords(text: string, { from, to }: Range): boolean {
  return [from, to].every((at) => at === 0 || !INSIDE_WORD.test(text.slice(at - 1, at + 1)));
}

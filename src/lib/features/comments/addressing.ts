/** The model names a thread by its quote. Where a quote could mean several, each gets a tag from its thread's id. */
import { hashOf, type Range } from './anchoring/context';
import type { CommentsTold } from './events';
import { lettersOf } from './quotes';
import { lineAt, presentQuote, type LocatedThread } from './threads';

export function quoteHash(quote: string): number {
  return hashOf(lettersOf(quote) || quote.trim());
}

export function whereIs({ from }: LocatedThread, text: string): string {
  return from === undefined ? 'on text that is gone' : `line ${lineAt(text, from)}`;
}

export function taggedQuote(thread: LocatedThread, text: string): string {
  return `${presentQuote(thread, text)} ${tagOf(thread)}`;
}

/** The threads, each with a quote that tells it from the others. */
export function withQuotes(
  threads: LocatedThread[],
  text: string,
): { thread: LocatedThread; quote: string }[] {
  const hashes = threads.map((thread) => quoteHash(presentQuote(thread, text)));
  const shared = new Set(hashes.filter((hash, at) => hashes.indexOf(hash) !== at));
  return threads.map((thread, at) => ({
    thread,
    quote: shared.has(hashes[at] as number) ? taggedQuote(thread, text) : presentQuote(thread, text),
  }));
}

/**
 * The threads that a quote can mean, where `ranges` are its places in the text. The model may have edited the text
 * before it replies, so the wordings that it was told count too.
 */
export function threadsMeant(
  threads: LocatedThread[],
  { quote, text, ranges, told }: { quote: string; text: string; ranges: Range[]; told: CommentsTold[] },
): LocatedThread[] {
  const tagged = threads.filter((thread) => quote.endsWith(tagOf(thread)));
  if (tagged.length > 0) return tagged;
  const hash = quoteHash(quote);
  const only = ranges.length === 1 ? ranges[0] : undefined;
  return threads.filter((thread) => {
    const { from = 0, to = 0 } = thread;
    if (only?.from === from && only.to === to) return true;
    const wordings = [thread.quote, presentQuote(thread, text)].filter(Boolean);
    if (wordings.includes(quote)) return true;
    if (!wordings.map(quoteHash).includes(hash)) return told.some(({ quotes }) => quotes[thread.id] === hash);
    // The same letters with other signs may be another passage, as `a - b` is beside `a + b`.
    const isElsewhere = only && (only.to <= from || only.from >= to);
    return !(isElsewhere && text.slice(only.from, only.to) === quote);
  });
}

function tagOf({ id }: LocatedThread): string {
  return `#${id.slice(0, 6)}`;
}

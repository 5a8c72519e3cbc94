import { fold, spansOf } from './fold';
import type { Query } from './query';

/** Pieces of one line of text. Those that match are marked. */
export type Snippet = { text: string; marked: boolean }[];

const LEAD = 36;
const LENGTH = 180;

/** The text around the first match, or undefined if the text lacks some word or phrase. */
export function snippetOf(text: string, { patterns }: Query): Snippet | undefined {
  const folded = fold(text);
  if (patterns.some((pattern) => folded.search(pattern) < 0)) return undefined;
  const longestFirst = patterns.map(({ source }) => source).sort((a, b) => b.length - a.length);

  const snippet: Snippet = [];
  const add = (piece: string, marked = false): void =>
    void snippet.push({ text: piece.replace(/\s+/g, ' '), marked });
  let at = 0;
  let end = Infinity;
  for (const { from, to } of spansOf(text, new RegExp(longestFirst.join('|'), 'gu'), folded)) {
    if (from >= end) break;
    if (end === Infinity) {
      end = from + LENGTH;
      add(
        from > LEAD
          ? `…${text.slice(from - LEAD, from).replace(/^(\S{0,12}\s|\p{Cs})/u, '')}`
          : text.slice(0, from),
      );
    } else add(text.slice(at, from));
    add(text.slice(from, to), true);
    at = to;
  }
  add(text.slice(at, end).replace(/\p{Cs}$/u, '') + (Math.max(at, end) < text.length ? '…' : ''));
  return snippet.filter((piece) => piece.text);
}

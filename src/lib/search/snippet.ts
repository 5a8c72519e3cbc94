import { fold, unfold } from './fold';
import { occurrencesOf, type Query } from './query';

/** Pieces of one line of text. Those that match are marked. */
export type Snippet = { text: string; marked: boolean }[];

const CHARS_BEFORE_MATCH = 36;
const CHARS_FROM_MATCH = 180;

/** The text around the first match, or undefined if the text lacks some word or phrase. */
export function snippetOf(text: string, { phrases }: Query): Snippet | undefined {
  const folded = fold(text);
  const found = phrases.map((phrase) => occurrencesOf(phrase, folded));
  if (found.some((spans) => spans.length === 0)) return undefined;
  const inOrder = found.flat().sort((a, b) => a.from - b.from || b.to - a.to);

  const snippet: Snippet = [];
  const add = (piece: string, marked = false): void =>
    void snippet.push({ text: piece.replace(/\s+/g, ' '), marked });
  let at = 0;
  let end = Infinity;
  for (const { from, to } of unfold(text, inOrder)) {
    if (from >= end) break;
    if (end === Infinity) {
      end = from + CHARS_FROM_MATCH;
      add(
        from > CHARS_BEFORE_MATCH
          ? `…${text.slice(from - CHARS_BEFORE_MATCH, from).replace(/^(\S{0,12}\s|\p{Cs})/u, '')}`
          : text.slice(0, from),
      );
    } else add(text.slice(at, from));
    add(text.slice(from, to), true);
    at = to;
  }
  add(text.slice(at, end).replace(/\p{Cs}$/u, '') + (Math.max(at, end) < text.length ? '…' : ''));
  return snippet.filter((piece) => piece.text);
}

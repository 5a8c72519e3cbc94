/**
 * Finds text that was selected on a document's pages in the document's Markdown. The page gives only the words, and the
 * Markdown also has what gives them their meaning: a table's columns, a form's values and the numbers of clauses.
 */
import type { FileText } from './document-text';

/** The most characters that the Markdown may have between two selected words. */
const MAX_GAP = 200;
/** A text that repeats itself could take very long to search, so the search gives up after this many words. */
const MAX_STEPS = 500_000;

interface Match {
  from: number;
  to: number;
  /** How many letters and digits in it were not selected. */
  added: number;
}

/**
 * The passage that holds every selected word in order, and starts on the given page. Undefined if there is none, or if
 * several fit equally well.
 */
export function passageOf({ text, document }: FileText, selected: string, page?: number): string | undefined {
  const span = page === undefined ? undefined : document?.pages[page - 1];
  const [start, end] = span ? [offsetAfter(text, span.firstLine), offsetAfter(text, span.lastLine)] : [0];
  // A hyphen at the end of a line may be gone from the Markdown, and strikes and cells may be split differently there.
  const plain = selected.replace(/(?<=\p{L})[-‐]\n|~~|\|/gu, ' ');
  const words = plain.match(/[\p{L}\p{N}]{1,50}|\S/gu) ?? [];
  const match = bestMatch(text, words, start, end ?? text.length);
  return match && withContext(text, match);
}

function offsetAfter(text: string, lines: number): number {
  let offset = 0;
  for (let line = 0; line < lines; line++) offset = text.indexOf('\n', offset) + 1 || text.length;
  return offset;
}

function bestMatch(text: string, words: string[], start: number, end: number): Match | undefined {
  const [first] = words;
  if (!first) return undefined;
  const matches: Match[] = [];
  let steps = 0;
  for (let from = text.indexOf(first, start); from >= 0 && from < end; from = text.indexOf(first, from + 1)) {
    const match = { from, to: from, added: 0 };
    const isWhole = words.every((word) => {
      steps++;
      const ahead = text.slice(match.to, match.to + MAX_GAP + word.length);
      const gap = ahead.indexOf(word);
      if (gap > 0) match.added += ahead.slice(0, gap).match(/[\p{L}\p{N}]/gu)?.length ?? 0;
      match.to += gap + word.length;
      return gap >= 0;
    });
    if (steps > MAX_STEPS) return undefined;
    if (isWhole) matches.push(match);
  }
  const [best, second] = matches.sort((a, b) => a.added - b.added);
  return best?.added === second?.added ? undefined : best;
}

/** Widens a match that spans cells to whole rows under their header, and closes any strike that it cuts through. */
function withContext(text: string, match: Match): string {
  const lineStart = (at: number): number => (at > 0 ? text.lastIndexOf('\n', at - 1) + 1 : 0);
  const lineEnd = (at: number): number => (text.includes('\n', at) ? text.indexOf('\n', at) : text.length);
  const spansCells = /\n| \| /.test(text.slice(match.from, match.to));
  const isRow = (at: number): boolean => spansCells && text.startsWith('| ', lineStart(at));
  // Without its own tick box, a first label would seem to own the next one.
  const box = /\[[ x]\] $/.exec(text.slice(lineStart(match.from), match.from))?.[0] ?? '';
  const from = isRow(match.from) ? lineStart(match.from) : match.from - box.length;
  const to = isRow(match.to) ? lineEnd(match.to) : match.to;
  const strikeAt = (at: number): string => (text.slice(lineStart(at), at).split('~~').length % 2 ? '' : '~~');

  let top = from;
  while (top > 0 && isRow(top) && isRow(top - 1)) top = lineStart(top - 1);
  const header = top < from ? text.slice(top, lineEnd(lineEnd(top) + 1) + 1) : '';
  return header + strikeAt(from) + text.slice(from, to) + strikeAt(to);
}

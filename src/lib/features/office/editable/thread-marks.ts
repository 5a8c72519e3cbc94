/** While Markdown is put together, the ends of each comment's text travel in it as marks, which then give its offsets. */
import type { Piece } from './model';

export interface Range {
  from: number;
  to: number;
}

const MARKED = /\ufdd0(\d+)\ufdd1/g;

/** Marks go inside the white space at a piece's ends, which may yet be moved or trimmed. */
export function withMarks(markdown: string, { opens = [], closes = [] }: Piece): string {
  if (opens.length + closes.length === 0) return markdown;
  const marks = (threads: number[]): string => threads.map((thread) => `\ufdd0${thread}\ufdd1`).join('');
  // A thread that never closes ends with the piece that opens it.
  return aroundCore(markdown, (core) => marks(opens) + core + marks([...opens, ...closes]));
}

/** Changes a text without the white space at its ends. */
export function aroundCore(text: string, change: (core: string) => string): string {
  const core = text.trim();
  const start = text.length - text.trimStart().length;
  return core ? text.slice(0, start) + change(core) + text.slice(start + core.length) : text;
}

/** The text without its marks, and the range of each thread in it. */
export function takeMarks(marked: string): { text: string; ranges: Map<number, Range> } {
  const ranges = new Map<number, Range>();
  let removed = 0;
  const text = marked.replace(MARKED, (mark, thread: string, index: number) => {
    const at = index - removed;
    ranges.set(Number(thread), { from: ranges.get(Number(thread))?.from ?? at, to: at });
    removed += mark.length;
    return '';
  });
  return { text, ranges };
}

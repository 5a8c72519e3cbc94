import { nextTask } from '$lib/base/async';
import { extensionOf } from '$lib/domain/paths';
import type { Span } from '$lib/markdown/highlight';
import { withoutEnd } from './text-diff';

/** Longer files and lines stay plain. */
const LONGEST = { file: 1_000_000, line: 2000 };
const SLICE_MS = 8;

/** The coloured spans of a line, by its number. */
export type LineColours = (index: number) => Span[] | undefined;

/** Parses a whole file in short tasks, so that a line is coloured rightly inside a long string or comment. */
export async function colourLines(
  path: string,
  lines: string[],
  signal: AbortSignal,
): Promise<LineColours | undefined> {
  const code = lines.join('');
  if (code === '' || code.length > LONGEST.file) return undefined;
  const { Highlighter } = await import('$lib/markdown/highlight');
  const highlighter = await Highlighter.load(extensionOf(path).slice(1) || 'text');
  if (!highlighter) return undefined;
  const steps = highlighter.parse(code);
  for (let deadline = 0; !steps.next().done;) {
    if (performance.now() < deadline) continue;
    await nextTask();
    if (signal.aborted) return undefined;
    deadline = performance.now() + SLICE_MS;
  }
  let end = 0;
  const starts = lines.map(({ length }) => (end += length) - length);
  return (index) => {
    const [start, { length }] = [starts[index] as number, withoutEnd(lines[index] as string)];
    return length > LONGEST.line ? undefined : highlighter.spans(start, start + length);
  };
}

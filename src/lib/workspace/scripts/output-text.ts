/* Turns a run's output into text for a model, and finds where it names a line of a file. */
import Anser from 'anser';
import { SCRIPT_LANGUAGES } from '$lib/sandbox/languages';
import type { Output } from '$lib/sandbox/output';

const HEAD_CHARACTERS = 2000;
const TAIL_CHARACTERS = 8000;

/** Any language's way to name a line, such as `File "app.py", line 3`. One run can use several languages. */
const LOCATION = new RegExp(
  Object.values(SCRIPT_LANGUAGES)
    .map(({ errorLocation }) => errorLocation.source)
    .join('|'),
  'gm',
);

export interface SourceLocation {
  path: string;
  line: number;
  /** The range of the output that names it. */
  start: number;
  end: number;
}

export function findSourceLocations(text: string): SourceLocation[] {
  return [...text.matchAll(LOCATION)].map((match) => {
    const [path = '', line] = match.slice(1).filter(Boolean);
    return { path, line: Number(line), start: match.index, end: match.index + match[0].length };
  });
}

export function plainOutput({ chunks }: Output): string {
  return Anser.ansiToText(chunks.map((chunk) => (chunk.kind === 'figure' ? '' : chunk.text)).join(''));
}

/** Keeps the start and more of the end, where errors are. */
export function trimmedOutput(output: Output): string {
  const text = plainOutput(output).trimEnd();
  const cut = text.length - HEAD_CHARACTERS - TAIL_CHARACTERS;
  const kept =
    cut > 0
      ? `${text.slice(0, HEAD_CHARACTERS)}\n[${cut} characters left out]\n${text.slice(-TAIL_CHARACTERS)}`
      : text;
  return `${output.truncated ? '[Earlier output left out]\n' : ''}${kept}`.toWellFormed();
}

import { splitLines } from '$lib/base/text';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import type { WorkspaceFile } from '$lib/domain/files';
import { stateOf } from '../prompt/file-notice';
import { maxResultLength } from '../result-length';
import type { Run } from '../run';
import type { CallContext } from '../tool';
import { unreadLines, without } from './unread-lines';

/** The share of a result that is text, which leaves room for its heading and notes. */
const TEXT_SHARE = 5 / 6;

/** The first and the last line that a call asks for, counted from 1. */
export interface LineRange {
  start?: number;
  end?: number;
}

interface FittedLines {
  /** Ends with a note if it is cut. */
  text: string;
  /** Such as "12 lines" or "lines 1-5 of 12". */
  range: string;
  /** The numbers of the lines in `text`. */
  shown: number[];
  /** The one line that is shown was too long to go whole. */
  isLineCut: boolean;
}

/** The numbers of a range's lines. Throws if the file has none of them. */
export function numbersIn(path: string, lines: string[], { start = 1, end = Infinity }: LineRange): number[] {
  if (start > Math.max(lines.length, 1) || end < start)
    throw new Error(`No such lines: ${path} has ${lines.length}.`);
  return Array.from({ length: Math.min(end, lines.length) - start + 1 }, (_, at) => start + at);
}

/** As many of the wanted lines as fit in one result. `again` names the arguments that a call for the rest must repeat. */
export function fitLines(run: Run, lines: string[], wanted: number[], again = ''): FittedLines {
  const textOf = (numbers: number[]): string => numbers.map((number) => lines[number - 1]).join('');
  const most = maxResultLength(run, textOf(wanted), TEXT_SHARE);
  let room = most;
  const shown = wanted.filter((number, at) => (room -= lines[number - 1]?.length ?? 0) >= 0 || at === 0);
  const text = textOf(shown);
  const isLineCut = text.length > most;
  const next = wanted[shown.length];
  const notes = [
    isLineCut && `\n[Line ${shown[0]} is cut: it has ${text.length} characters. Use a script for the rest.]`,
    next && `\n[Cut. For the rest, call read_file with ${again}start_line ${next}.]`,
  ];
  const range =
    shown.length === lines.length
      ? `${lines.length} ${lines.length === 1 ? 'line' : 'lines'}`
      : `lines ${shown[0]}-${shown.at(-1)} of ${lines.length}`;
  return {
    text: text.slice(0, most).toWellFormed() + notes.filter(Boolean).join(''),
    range,
    shown,
    isLineCut,
  };
}

/** Reads a range of a text file, and notes which of its lines the model has still not seen. */
export async function readLines(
  run: Run,
  file: WorkspaceFile,
  whole: string,
  asked: LineRange,
  { earlierResults }: CallContext,
): Promise<ToolOutcome> {
  const { id, path, revision } = file;
  const lines = splitLines(whole);
  const { text, range, shown, isLineCut } = fitLines(run, lines, numbersIn(path, lines, asked));
  // A rewrite by a model that skipped lines would drop them. An earlier call may have read some of them.
  await earlierResults;
  const last = isLineCut ? 0 : (shown.at(-1) ?? 0);
  const unread = without(await unreadLines(run, file, lines), [shown[0] ?? 1, last]);
  const known =
    unread.length > 0 ? { partlySeen: { id, hash: revision.hash, unread } } : { seen: [stateOf(file)] };
  return {
    title: `Read ${path}`,
    output: `${path}, revision ${revision.number}, ${range}:\n${text}`,
    ...known,
  };
}

import type { Run } from '$lib/agent/run';
import { lastWholeReply } from '$lib/domain/conversation/continuation';
import type { ConversationEvent, ToolResultEvent } from '$lib/domain/conversation/events';
import { baseName } from '$lib/domain/paths';
import { needsExtracting } from '$lib/workspace/files/readable';
import { startOfGoal, type Change } from './changes';
import type { CheckResult } from './check';
import { exhibitOf, exhibitOfChange, piecesOf, sizeOfExhibit, type Exhibit } from './evidence-files';
import type { Goal } from './model';
import { clipTo, tokensOf } from './token-budget';

/** What does not fit one request is read in at most this many more. */
const MAX_PARTS = 16;
/** A file that was only named may be a large input, which gets at most this many of them. */
const MAX_INPUT_PARTS = 4;
const MAX_SHOWN_RUNS = 4;
const MAX_OTHER_FILES = 12;
const MAX_OTHER_BYTES = 2_000_000;
const MIN_EXCERPT_TOKENS = 100;

/** What the judge is shown. It goes as JSON, so that no file can pose as another part. */
export interface Evidence {
  /** All but the files. Of the agent's words it has only the last reply, since an objective may ask for an answer. */
  frame: object;
  /** The files that go with the request for a verdict. */
  files: Exhibit[];
  /** Those that are read beforehand, one request for each part. */
  parts: Exhibit[][];
  /** How many tokens the notes on all the parts may take. */
  roomForNotes: number;
  /** The results that the judge cannot be shown, each with the reason as a sentence. */
  unread: { path: string; why: string }[];
}

export interface Case {
  goal: Goal;
  changes: Change[];
  check?: CheckResult;
}

/** `room` is the number of tokens that one request may hold. */
export async function gatherEvidence(
  run: Run,
  found: Case,
  room: number,
  vision: boolean,
): Promise<Evidence> {
  const { goal, changes, check } = found;
  const work = run.path.slice(startOfGoal(run.path));
  const answer = lastWholeReply(work)?.text ?? '';
  const shownAnswer = clipTo(answer, room / 8);
  const frame = frameOf(run, found, shownAnswer, room);
  const changed = new Set(changes.map(({ file }) => file?.id));
  const unchanged = run.session.workspace.files.value.filter(({ id }) => !changed.has(id));
  const isNamed = ({ path }: { path: string }): boolean => goal.objective.includes(baseName(path));

  // A failing check decides the round, so the judge need not read further than one request.
  const reading = new Reading(room - tokensOf(goal.objective), check?.passed === false ? 1 : MAX_PARTS);
  const unread: Evidence['unread'] = [];
  const excerpts: Exhibit[] = [];
  function readWhole(exhibit: Exhibit): void {
    const { path, diff, unreadable } = exhibit;
    // Of an edited file that is too long, all that was changed can still be read.
    const taken =
      reading.add(exhibit) || (diff !== undefined && reading.add({ ...exhibit, text: undefined }));
    if (!taken) excerpts.push(exhibit);
    if (unreadable || !taken) unread.push({ path, why: unreadable ?? `${path} is too long for this judge.` });
  }
  const results: Exhibit[] = [];
  for (const change of changes) results.push(await exhibitOfChange(run, change, vision));
  results.toSorted((a, b) => lengthOf(a) - lengthOf(b)).forEach(readWhole);
  if (shownAnswer !== answer && changes.length === 0)
    readWhole({ path: 'The last reply', status: 'unverified answer', text: answer });
  // With nothing written or run, a verdict can only rest on the files that the objective names.
  const worked = changes.length > 0 || scriptRunsIn(work).length > 0;
  for (const file of unchanged.filter(isNamed)) {
    const exhibit = await exhibitOf(run, file, 'unchanged', vision);
    if (!worked) readWhole(exhibit);
    else if (!reading.add(exhibit, reading.parts.length + MAX_INPUT_PARTS)) excerpts.push(exhibit);
  }
  const others = unchanged.filter((file) => !isNamed(file) && !needsExtracting(file));
  for (const file of others
    .filter(({ revision }) => revision.size <= MAX_OTHER_BYTES)
    .slice(0, MAX_OTHER_FILES))
    excerpts.push(await exhibitOf(run, file, 'unchanged', vision));

  const whole = reading.parts.flat();
  const free = room - tokensOf(frame);
  const size = whole.reduce((sum, exhibit) => sum + sizeOfExhibit(exhibit), 0);
  if (size <= free)
    return {
      frame,
      files: [...whole, ...shorten(excerpts, free - size)],
      parts: [],
      roomForNotes: 0,
      unread,
    };
  return {
    frame,
    files: shorten(excerpts, free / 4),
    parts: reading.parts,
    roomForNotes: (free * 3) / 4,
    unread,
  };
}

function lengthOf({ text = '' }: Exhibit): number {
  return text.length;
}

/** Exhibits that are read whole, packed into parts that each fit one request. */
class Reading {
  parts: Exhibit[][] = [];
  /** The tokens that the last part has left. */
  #left = 0;

  constructor(
    private readonly room: number,
    private readonly maxParts: number,
  ) {}

  /** Adds all of an exhibit, or returns false and adds none of it. */
  add(exhibit: Exhibit, most = this.maxParts): boolean {
    const limit = Math.min(most, this.maxParts);
    if (lengthOf(exhibit) > limit * this.room * 4) return false;
    const parts = [...this.parts];
    let left = this.#left;
    for (const piece of piecesOf(exhibit, this.room)) {
      const size = sizeOfExhibit(piece);
      const fits = size <= left;
      parts.push([...((fits && parts.pop()) || []), piece]);
      left = (fits ? left : this.room) - size;
    }
    if (parts.length > limit) return false;
    this.parts = parts;
    this.#left = left;
    return true;
  }
}

/** The start and end of as many texts as have room. Small ones stay whole, and the large ones share what is left. */
function shorten(exhibits: Exhibit[], room: number): Exhibit[] {
  const shown = exhibits
    .filter(({ text }) => text !== undefined)
    .slice(0, Math.max(0, room / MIN_EXCERPT_TOKENS));
  let left = room;
  return shown
    .toSorted((a, b) => lengthOf(a) - lengthOf(b))
    .map(({ path, status, text = '' }, at) => {
      const excerpt = {
        path,
        status,
        text: clipTo(text, left / (shown.length - at) - tokensOf({ path, status })),
      };
      left -= sizeOfExhibit(excerpt);
      return excerpt;
    });
}

function scriptRunsIn(work: ConversationEvent[]): ToolResultEvent[] {
  return work.flatMap((event) => (event.kind === 'tool-result' && event.tool === 'run_code' ? event : []));
}

function frameOf({ path, session }: Run, { goal, check }: Case, answer: string, room: number): object {
  const work = path.slice(startOfGoal(path));
  const calls = work.flatMap((event) => (event.kind === 'assistant' ? (event.toolCalls ?? []) : []));
  const results = scriptRunsIn(work).slice(-MAX_SHOWN_RUNS);
  const runRoom = room / 6 / results.length;
  return {
    objective: goal.objective,
    check: check && {
      script: goal.check?.path,
      passed: check.passed,
      output: clipTo(check.output, room / 10),
    },
    runs: results.map(({ callId, output, failed }) => ({
      call: clipTo(calls.findLast(({ id }) => id === callId)?.arguments ?? '', runRoom / 3),
      succeeded: !failed,
      output: clipTo(output, (runRoom * 2) / 3),
    })),
    unverified_answer: answer,
    all_paths: clipTo(session.workspace.files.value.map((file) => file.path).join(', '), room / 20),
  };
}

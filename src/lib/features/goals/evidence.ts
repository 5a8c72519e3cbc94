import type { Run } from '$lib/agent/run';
import { lastWholeReply } from '$lib/domain/conversation/continuation';
import type { ConversationEvent, ToolResultEvent } from '$lib/domain/conversation/events';
import { baseName } from '$lib/domain/paths';
import { needsExtracting } from '$lib/workspace/files/readable';
import { startOfGoal, type ChangedFile } from './changes';
import type { CheckResult } from './check';
import {
  evidenceForFile,
  evidenceForChange,
  splitEvidence,
  evidenceTokens,
  type EvidenceFile,
} from './evidence-files';
import { clipToJsonTokens, jsonTokens } from './json-tokens';
import type { Goal } from './model';

/** Files that do not fit the request for a verdict are read first, in at most this many batches. */
const MAX_BATCHES = 16;
/** An unchanged file that the objective names may be a large input, so it gets at most this many batches. */
const MAX_INPUT_BATCHES = 4;
const MAX_SHOWN_RUNS = 4;
const MAX_OTHER_FILES = 12;
const MAX_OTHER_BYTES = 2_000_000;
const MIN_EXCERPT_TOKENS = 100;

/** What the judge is shown. It goes as JSON, so that no file can pose as another part. */
export interface Evidence {
  /** Everything but the files. It includes the agent's last reply, since an objective may ask for an answer. */
  overview: object;
  /** The files that go with the request for a verdict. */
  files: EvidenceFile[];
  /** The files that the judge takes notes on beforehand, with one request for each batch. */
  batches: EvidenceFile[][];
  /** How many tokens the notes on all the batches may take. */
  maxNoteTokens: number;
  /** The results that the judge cannot be shown, each with the reason as a sentence. */
  unread: { path: string; why: string }[];
}

/** What there is to judge after a round. */
export interface RoundResults {
  goal: Goal;
  changes: ChangedFile[];
  check?: CheckResult;
}

/** `maxTokens` is the most that one request to the judge may hold. */
export async function gatherEvidence(
  run: Run,
  results: RoundResults,
  maxTokens: number,
  vision: boolean,
): Promise<Evidence> {
  const { goal, changes, check } = results;
  const work = run.path.slice(startOfGoal(run.path));
  const answer = lastWholeReply(work)?.text ?? '';
  const shownAnswer = clipToJsonTokens(answer, maxTokens / 8);
  const overview = overviewOf(run, results, shownAnswer, maxTokens);
  const changed = new Set(changes.map(({ file }) => file?.id));
  const unchanged = run.session.workspace.files.value.filter(({ id }) => !changed.has(id));
  const isNamed = ({ path }: { path: string }): boolean => goal.objective.includes(baseName(path));

  // A failing check decides the round, so the judge need not read further than one request.
  const packer = new BatchPacker(
    maxTokens - jsonTokens(goal.objective),
    check?.passed === false ? 1 : MAX_BATCHES,
  );
  const unread: Evidence['unread'] = [];
  const excerpts: EvidenceFile[] = [];
  function readWhole(item: EvidenceFile): void {
    const { path, diff, unreadable } = item;
    // If an edited file is too long, its diff may still fit.
    const taken = packer.add(item) || (diff !== undefined && packer.add({ ...item, text: undefined }));
    if (!taken) excerpts.push(item);
    if (unreadable || !taken) unread.push({ path, why: unreadable ?? `${path} is too long for this judge.` });
  }
  const changedFiles: EvidenceFile[] = [];
  for (const change of changes) changedFiles.push(await evidenceForChange(run, change, vision));
  changedFiles.toSorted((a, b) => textLength(a) - textLength(b)).forEach(readWhole);
  if (shownAnswer !== answer && changes.length === 0)
    readWhole({ path: 'The last reply', status: 'unverified answer', text: answer });
  // With nothing written or run, a verdict can only rest on the files that the objective names.
  const worked = changes.length > 0 || scriptRunsIn(work).length > 0;
  for (const file of unchanged.filter(isNamed)) {
    const item = await evidenceForFile(run, file, 'unchanged', vision);
    if (!worked) readWhole(item);
    else if (!packer.add(item, packer.batches.length + MAX_INPUT_BATCHES)) excerpts.push(item);
  }
  const others = unchanged.filter((file) => !isNamed(file) && !needsExtracting(file));
  for (const file of others
    .filter(({ revision }) => revision.size <= MAX_OTHER_BYTES)
    .slice(0, MAX_OTHER_FILES))
    excerpts.push(await evidenceForFile(run, file, 'unchanged', vision));

  const whole = packer.batches.flat();
  const free = maxTokens - jsonTokens(overview);
  const size = whole.reduce((sum, item) => sum + evidenceTokens(item), 0);
  if (size <= free)
    return {
      overview,
      files: [...whole, ...excerptsOf(excerpts, free - size)],
      batches: [],
      maxNoteTokens: 0,
      unread,
    };
  return {
    overview,
    files: excerptsOf(excerpts, free / 4),
    batches: packer.batches,
    maxNoteTokens: (free * 3) / 4,
    unread,
  };
}

function textLength({ text = '' }: EvidenceFile): number {
  return text.length;
}

/** Packs the files that the judge reads in full into batches that each fit one request. */
class BatchPacker {
  batches: EvidenceFile[][] = [];
  /** How many tokens are still free in the last batch. */
  #left = 0;

  constructor(
    private readonly maxTokens: number,
    private readonly maxBatches: number,
  ) {}

  /** Adds the whole file, or returns false and adds none of it. */
  add(item: EvidenceFile, most = this.maxBatches): boolean {
    const limit = Math.min(most, this.maxBatches);
    if (textLength(item) > limit * this.maxTokens * 4) return false;
    const batches = [...this.batches];
    let left = this.#left;
    for (const piece of splitEvidence(item, this.maxTokens)) {
      const size = evidenceTokens(piece);
      const fits = size <= left;
      batches.push([...((fits && batches.pop()) || []), piece]);
      left = (fits ? left : this.maxTokens) - size;
    }
    if (batches.length > limit) return false;
    this.batches = batches;
    this.#left = left;
    return true;
  }
}

/** Cuts files down to their start and end to fit `maxTokens`. Small ones stay whole, and large ones share the rest. */
function excerptsOf(items: EvidenceFile[], maxTokens: number): EvidenceFile[] {
  const shown = items
    .filter(({ text }) => text !== undefined)
    .slice(0, Math.max(0, maxTokens / MIN_EXCERPT_TOKENS));
  let left = maxTokens;
  return shown
    .toSorted((a, b) => textLength(a) - textLength(b))
    .map(({ path, status, text = '' }, at) => {
      const excerpt = {
        path,
        status,
        text: clipToJsonTokens(text, left / (shown.length - at) - jsonTokens({ path, status })),
      };
      left -= evidenceTokens(excerpt);
      return excerpt;
    });
}

function scriptRunsIn(work: ConversationEvent[]): ToolResultEvent[] {
  return work.flatMap((event) => (event.kind === 'tool-result' && event.tool === 'run_code' ? event : []));
}

function overviewOf(
  { path, session }: Run,
  { goal, check }: RoundResults,
  answer: string,
  maxTokens: number,
): object {
  const work = path.slice(startOfGoal(path));
  const calls = work.flatMap((event) => (event.kind === 'assistant' ? (event.toolCalls ?? []) : []));
  const scriptRuns = scriptRunsIn(work).slice(-MAX_SHOWN_RUNS);
  const tokensPerRun = maxTokens / 6 / scriptRuns.length;
  return {
    objective: goal.objective,
    check: check && {
      script: goal.check?.path,
      passed: check.passed,
      output: clipToJsonTokens(check.output, maxTokens / 10),
    },
    runs: scriptRuns.map(({ callId, output, failed }) => ({
      call: clipToJsonTokens(calls.findLast(({ id }) => id === callId)?.arguments ?? '', tokensPerRun / 3),
      succeeded: !failed,
      output: clipToJsonTokens(output, (tokensPerRun * 2) / 3),
    })),
    unverified_answer: answer,
    all_paths: clipToJsonTokens(
      session.workspace.files.value.map((file) => file.path).join(', '),
      maxTokens / 20,
    ),
  };
}

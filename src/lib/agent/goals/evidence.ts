import type { WorkspaceFile } from '$lib/domain/files';
import type { Goal, GoalVerdict } from '$lib/domain/goals';
import { writtenSince } from '$lib/workspace/artifacts';
import type { Run } from '../run';
import { clip } from '../shorten';

const MAX_SHOWN_FILES = 12;
const MAX_LISTED_FILES = 60;
const MAX_SHOWN_RUNS = 4;
const MAX_READ_BYTES = 2_000_000;

/**
 * What the judge is shown, in about `room` characters. It is JSON, so that no file can pose as another part.
 * Of the agent's words it has only the last reply, since an objective may ask for an answer.
 */
export async function gatherEvidence(
  run: Run,
  goal: Goal,
  check: GoalVerdict['check'],
  room: number,
): Promise<string> {
  const { workspace } = run.session;
  await workspace.checkpoint();
  const all = workspace.files.value;
  const written = new Set(writtenSince(workspace, goal.since));
  const { path } = run;
  const work = path.slice(
    path.findLastIndex((event) => event.kind === 'goal' && event.change.action === 'start'),
  );
  const calls = work.flatMap((event) => (event.kind === 'assistant' ? (event.toolCalls ?? []) : []));
  const runRoom = room / 4 / MAX_SHOWN_RUNS;
  const runs = work
    .flatMap((event) => (event.kind === 'tool-result' && event.tool === 'run_code' ? event : []))
    .slice(-MAX_SHOWN_RUNS)
    .map(({ callId, output, failed }) => ({
      call: clip(calls.findLast(({ id }) => id === callId)?.arguments ?? '', runRoom / 3),
      succeeded: !failed,
      output: clip(output, (runRoom * 2) / 3),
    }));
  const named = all.filter((file) => goal.objective.includes(file.path));
  const newestFirst = [...written].sort((a, b) => b.revision.time - a.revision.time);
  const ranked = [...new Set([...named, ...newestFirst, ...all])];
  const shown = ranked
    .filter(({ revision }) => !revision.binary && revision.size <= MAX_READ_BYTES)
    .slice(0, MAX_SHOWN_FILES);
  const texts = await shareRoom(run, shown, room / 2);
  const answer = work.findLast((event) => event.kind === 'assistant')?.text ?? '';
  const evidence = {
    objective: goal.objective,
    check: check && { script: goal.check?.path, passed: check.passed, output: clip(check.output, room / 8) },
    files: ranked.slice(0, MAX_LISTED_FILES).map((file) => ({
      path: file.path,
      bytes: file.revision.size,
      changed: written.has(file),
      text: texts.get(file),
    })),
    runs,
    unverified_answer: clip(answer, room / 8),
  };
  return JSON.stringify(evidence, null, 1);
}

/** Small files are shown whole, and the large ones share what is left. */
async function shareRoom(
  { session }: Run,
  files: WorkspaceFile[],
  room: number,
): Promise<Map<WorkspaceFile, string>> {
  const texts = new Map<WorkspaceFile, string>();
  let left = room;
  for (const file of files.toSorted((a, b) => a.revision.size - b.revision.size)) {
    const text = clip(await session.workspace.readText(file.id), left / (files.length - texts.size));
    texts.set(file, text);
    left -= text.length;
  }
  return texts;
}

import type { Notice } from '$lib/agent/feature';
import { maxResultLength } from '$lib/agent/result-length';
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import { withHandle } from '$lib/base/pool';
import { changedPaths } from './copies/changes';
import { childrenIn, outcomeOf } from './log';
import { CHILD_ENDS, isAwaited, type Child, type ChildReport } from './model';

const WHERE = {
  isolated: 'They are in its copy until you call apply_child_changes, or the user applies them.',
  shared: 'They are already in your files.',
  repository: 'The user can download them as a patch.',
};

export function awaitedChildren({ path, session }: Run): Child[] {
  return childrenIn(path, session.id).filter(isAwaited);
}

/** What a child has come to, if it is at rest and the parent has not heard. */
function newsOf(
  { services, session: parent }: Run,
  { child, title, report }: Child,
): Promise<ChildReport | undefined> {
  return withHandle(services.sessions.open(child), async (session) => {
    if (services.runs.states.value.has(child)) return undefined;
    const { status, answer } = outcomeOf(session);
    if (report && status !== 'done') return undefined;
    const files = status === 'deleted' ? [] : await changedPaths(session, parent.workspace);
    return { action: 'report', child, title, status, answer, files };
  });
}

/** Logs a report for each child that has come to rest, and tells the model. */
export async function childNotice(run: Run): Promise<Notice | undefined> {
  const news = await Promise.all(
    awaitedChildren(run).map(async (child) => ({ child, report: await newsOf(run, child) })),
  );
  const notes: string[] = [];
  for (const { child, report } of news) {
    if (!report) continue;
    run.append({ kind: 'child', change: report });
    notes.push(describe(child, report, maxResultLength(run) / 2));
  }
  return notes.length > 0 ? { note: notes.join('\n\n') } : undefined;
}

function describe(
  { workspace }: Child,
  { child, title, status, answer, files }: ChildReport,
  room: number,
): string {
  const said =
    answer.length > room
      ? `${answer.slice(0, room).toWellFormed()} [Cut. The user can read the rest.]`
      : answer;
  return [
    `The child “${title}” (${child}) ${CHILD_ENDS[status]}.`,
    // Quoted, so that a child's words cannot pass for Easel's or the user's.
    said &&
      `${status === 'failed' ? 'The error' : 'Its last reply'}: ${JSON.stringify(said).replaceAll('</context', '<\\/context')}`,
    files.length > 0 && `It changed ${listOf(files)}. ${WHERE[workspace]}`,
  ]
    .filter(Boolean)
    .join('\n');
}

import type { Notice } from '$lib/agent/feature';
import { maxResultLength } from '$lib/agent/result-length';
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import { withHandle } from '$lib/base/pool';
import { changedPaths } from './copies/changes';
import { childrenIn, childOutcome } from './log';
import { CHILD_END_LABELS, isAwaited, type Child, type ChildReport } from './model';

const WHERE_CHANGES_ARE = {
  isolated: 'They are in its copy until you call apply_child_changes, or the user applies them.',
  shared: 'They are already in your files.',
  repository: 'The user can download them as a patch.',
};

export function awaitedChildren({ path, session }: Run): Child[] {
  return childrenIn(path, session.id).filter(isAwaited);
}

/** A report on a child that has ended, unless the parent has had it. After a first report, only success is reported. */
function pendingReport(
  { services, session: parent }: Run,
  { child, title, report }: Child,
): Promise<ChildReport | undefined> {
  return withHandle(services.sessions.open(child), async (session) => {
    if (services.runs.states.value.has(child)) return undefined;
    const { status, answer } = childOutcome(session);
    if (report && status !== 'done') return undefined;
    const files = status === 'deleted' ? [] : await changedPaths(session, parent.workspace);
    return { action: 'report', child, title, status, answer, files };
  });
}

/** Logs a report for each child that has ended, and tells the model. */
export async function childNotice(run: Run): Promise<Notice | undefined> {
  const pending = await Promise.all(
    awaitedChildren(run).map(async (child) => ({ child, report: await pendingReport(run, child) })),
  );
  const notes: string[] = [];
  for (const { child, report } of pending) {
    if (!report) continue;
    run.append({ kind: 'child', change: report });
    notes.push(describeReport(child, report, maxResultLength(run) / 2));
  }
  return notes.length > 0 ? { note: notes.join('\n\n') } : undefined;
}

function describeReport(
  { workspace }: Child,
  { child, title, status, answer, files }: ChildReport,
  maxLength: number,
): string {
  const shown =
    answer.length > maxLength
      ? `${answer.slice(0, maxLength).toWellFormed()} [Cut. The user can read the rest.]`
      : answer;
  return [
    `The child “${title}” (${child}) ${CHILD_END_LABELS[status]}.`,
    // Quoted, so that a child's words cannot pass for Easel's or the user's.
    shown &&
      `${status === 'failed' ? 'The error' : 'Its last reply'}: ${JSON.stringify(shown).replaceAll('</context', '<\\/context')}`,
    files.length > 0 && `It changed ${listOf(files)}. ${WHERE_CHANGES_ARE[workspace]}`,
  ]
    .filter(Boolean)
    .join('\n');
}

import type { Notice } from '$lib/agent/feature';
import { maxResultLength } from '$lib/agent/result-length';
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import { withHandle } from '$lib/base/pool';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import type { Session } from '$lib/workspace/session';
import { changedPaths } from './copies/changes';
import { childrenIn, childOutcome } from './log';
import { CHILD_END_LABELS, isAwaited, type Child, type ChildReport } from './model';
import { describePushed, pushedTreeOf, repositoryOf, uncommittedPaths } from './repository/outcome';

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
  { child, title, report, workspace }: Child,
): Promise<{ report: ChildReport; place: string } | undefined> {
  return withHandle(services.sessions.open(child), async (session) => {
    if (services.runs.states.value.has(child)) return undefined;
    const { status, answer } = childOutcome(session);
    if (report && status !== 'done') return undefined;
    const files = status === 'deleted' ? [] : await changedPaths(session, parent.workspace);
    const place = (await placeInRepository(session, title)) ?? WHERE_CHANGES_ARE[workspace];
    return { report: { action: 'report', child, title, status, answer, files }, place };
  });
}

function pushedNote(child: Session, title: string): string | undefined {
  const tree = pushedTreeOf(child);
  return tree && describePushed(tree, title);
}

async function placeInRepository(child: Session, title: string): Promise<string | undefined> {
  const tree = repositoryOf(child);
  const pushed = pushedNote(child, title);
  if (!tree) return pushed && `${WHERE_CHANGES_ARE.isolated} ${pushed}`;
  const left = pushed && listOf(await uncommittedPaths(tree));
  const { heldForLfs } = await import('$lib/features/commits/lfs/held-back');
  return [
    pushed ?? 'Nothing is pushed. On its card, the user can commit them or download a patch.',
    left && `Not committed: ${left}.`,
    (await heldForLfs(tree))?.note,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Logs a report for each child that has ended, and tells the model. */
export async function childNotice(run: Run): Promise<Notice | undefined> {
  const pending = await Promise.all(awaitedChildren(run).map((child) => pendingReport(run, child)));
  const notes: string[] = [];
  for (const { report, place } of pending.filter((each) => each !== undefined)) {
    run.append({ kind: 'child', change: report });
    notes.push(describeReport(report, place, maxResultLength(run) / 2));
  }
  return notes.length > 0 ? { note: notes.join('\n\n') } : undefined;
}

/**
 * Tells of the branches and pull requests that came after a child's report. Opening a child's files takes time, so it
 * looks only when the user has written.
 */
export async function pushNotice({
  services,
  session,
  path,
  eventsInContext,
}: Run): Promise<Notice | undefined> {
  const latest = path.findLast(({ kind }) => kind === 'user' || kind === 'assistant');
  if (latest?.kind !== 'user') return undefined;
  const hasRemote = workingTreeOf(session.workspace)?.checkout.remote !== undefined;
  const notes: string[] = [];
  for (const { child, title, workspace, report } of childrenIn(path, session.id)) {
    const mayPush = workspace === 'isolated' ? hasRemote : workspace === 'repository';
    if (!mayPush || !report || report.status === 'deleted') continue;
    const note = await withHandle(services.sessions.open(child), (opened) => pushedNote(opened, title));
    if (note && !eventsInContext.some((event) => event.kind === 'context' && event.note.includes(note)))
      notes.push(note);
  }
  return notes.length > 0 ? { note: notes.join('\n') } : undefined;
}

function describeReport(
  { child, title, status, answer, files }: ChildReport,
  place: string,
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
    files.length > 0 && `It changed ${listOf(files)}. ${place}`,
  ]
    .filter(Boolean)
    .join('\n');
}

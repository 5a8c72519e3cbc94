import type { ConversationEvent } from '$lib/domain/events';
import { foldGoal, type Goal, type GoalEnd } from '$lib/domain/goals';
import type { Notice } from '../context';
import type { Run } from '../run';

/** The runs that are working toward their path's goal. */
export const pursuing = new WeakSet<Run>();

export function goalAt(path: readonly ConversationEvent[]): Goal | undefined {
  return foldGoal(path.flatMap((event) => (event.kind === 'goal' ? event.change : [])));
}

export function endGoal(run: Run, status: GoalEnd, reason?: string): void {
  pursuing.delete(run);
  run.append({ kind: 'goal', change: { action: 'end', status, reason } });
}

/** Repeats the objective after a summary. A goal that a closed tab left open ends here, once other work begins. */
export function goalNotice(run: Run): Notice | undefined {
  const goal = goalAt(run.path);
  if (!goal || goal.end) return undefined;
  if (!pursuing.has(run)) return void endGoal(run, 'interrupted');
  const { objective } = goal;
  const known = run.inSight.some(
    (event) => event.kind === 'user' || (event.kind === 'context' && event.note.includes(objective)),
  );
  return known ? undefined : { note: `You are working toward this goal: ${objective}` };
}

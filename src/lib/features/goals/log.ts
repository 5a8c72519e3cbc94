import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import type { EventTree } from '$lib/domain/conversation/event-tree';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { foldGoal, goalArgument, type Goal, type GoalEnd, type GoalSpec } from './model';

export function goalAt(path: readonly ConversationEvent[]): Goal | undefined {
  return foldGoal(path.flatMap((event) => (event.kind === 'goal' ? event.change : [])));
}

/** The goal that any work at the end of this path is a round of. */
export function openGoal(path: readonly ConversationEvent[]): Goal | undefined {
  const goal = goalAt(path);
  return goal?.end ? undefined : goal;
}

/** The goal that a message began, if it was sent as one. */
export function goalSetBy(tree: EventTree, message: string): GoalSpec | undefined {
  const [next] = tree.childrenOf(message);
  return next?.kind === 'goal' && next.change.action === 'start' ? next.change : undefined;
}

/** What follows `/goal` in an automation's run that holds only that command and why it could not start. */
export function unstartedGoal({ session, path: [first, ...rest] }: Run): string | undefined {
  if (!session.conversation.meta.value.automation || first?.kind !== 'user') return undefined;
  return rest.every(({ kind }) => kind === 'error') ? goalArgument(first.text) : undefined;
}

/** Does nothing if no goal is open. */
export function endGoal(run: Run, status: GoalEnd, reason?: string): void {
  if (openGoal(run.path)) run.append({ kind: 'goal', change: { action: 'end', status, reason } });
}

/** Repeats the objective after a summary. */
export function goalNotice(run: Run): Notice | undefined {
  const objective = openGoal(run.path)?.objective;
  if (objective === undefined) return undefined;
  const known = run.eventsInContext.some(
    (event) => event.kind === 'user' || (event.kind === 'context' && event.note.includes(objective)),
  );
  return known ? undefined : { note: `You are working toward this goal: ${objective}` };
}

import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import type { EventTree } from '$lib/domain/conversation/event-tree';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { foldGoal, goalArgument, type Goal, type GoalEnd, type GoalSpec } from './model';

export function goalAt(path: readonly ConversationEvent[]): Goal | undefined {
  return foldGoal(path.flatMap((event) => (event.kind === 'goal' ? event.change : [])));
}

/** The path's latest goal, if it has not ended. */
export function openGoal(path: readonly ConversationEvent[]): Goal | undefined {
  const goal = goalAt(path);
  return goal?.end ? undefined : goal;
}

/** The goal that a message began, if it was sent as one. */
export function goalSetBy(tree: EventTree, message: string): GoalSpec | undefined {
  const [next] = tree.childrenOf(message);
  return next?.kind === 'goal' && next.change.action === 'start' ? next.change : undefined;
}

/** If the conversation is an automation's goal that failed to start, gives the text after `/goal` for another try. */
export function failedGoalArgument({ session, path: [first, ...rest] }: Run): string | undefined {
  if (!session.conversation.meta.value.automation || first?.kind !== 'user') return undefined;
  return rest.every(({ kind }) => kind === 'error') ? goalArgument(first.text) : undefined;
}

/** Does nothing if no goal is open. */
export function endGoal(run: Run, status: GoalEnd, reason?: string): void {
  if (openGoal(run.path)) run.append({ kind: 'goal', change: { action: 'end', status, reason } });
}

/** Repeats the objective once a summary has taken it out of the model's context. */
export function goalNotice(run: Run): Notice | undefined {
  const objective = openGoal(run.path)?.objective;
  if (objective === undefined) return undefined;
  const known = run.eventsInContext.some(
    (event) => event.kind === 'user' || (event.kind === 'context' && event.note.includes(objective)),
  );
  return known ? undefined : { note: `You are working toward this goal: ${objective}` };
}

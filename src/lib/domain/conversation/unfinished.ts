import type { TaskChange } from '$lib/features/tasks/model';
import type { ConversationEvent } from './events';

/** Starts each note that rejects a reply and asks its author for another. Stored logs have it, so it must not change. */
export const TRY_AGAIN = 'Try again.';

export function asksAgain(event: ConversationEvent): boolean {
  return event.kind === 'context' && event.note.startsWith(TRY_AGAIN);
}

/** Starting a task and retrying a step set the agent to work. The user's other changes only keep the record. */
export function callsForWork(change: TaskChange): boolean {
  return change.action === 'start' || (change.action === 'step' && change.status === 'pending');
}

/** Whether the path ends part-way through a turn, so that Continue makes sense. A goal offers Resume instead. */
export function isUnfinished(path: readonly ConversationEvent[]): boolean {
  for (const event of path.toReversed()) {
    if (event.kind === 'goal' || (event.kind === 'task' && 'quiet' in event.change)) return false;
    if (event.kind === 'user' || (event.kind === 'context' && event.speaker) || asksAgain(event)) return true;
    if (event.kind === 'task' && callsForWork(event.change)) return true;
    if (event.kind === 'child' && 'status' in event.change && event.change.status === 'done') return true;
    if (event.kind === 'assistant') return event.end !== 'done' || !!event.toolCalls?.length;
  }
  return false;
}

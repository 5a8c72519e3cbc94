import type { EventTree } from '$lib/domain/conversation/event-tree';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { TaskEvent } from './model';

/**
 * Editing a message starts another version of the conversation, which lacks the events of a task that began later. A
 * context event with the task's id carries the task over. This gives the path with the task's start and step changes
 * inserted before that event.
 */
export function withCarriedTasks(path: readonly ConversationEvent[], tree: EventTree): ConversationEvent[] {
  const begun = new Set(
    path.flatMap((event) =>
      event.kind === 'task' && event.change.action === 'start' ? event.change.task : [],
    ),
  );
  return path.flatMap((event) => {
    if (event.kind !== 'context' || !event.task || begun.has(event.task)) return event;
    begun.add(event.task);
    const carried = tree
      .ofKind('task')
      .filter(({ change, time }) => change.task === event.task && time <= event.time)
      .filter(({ change }) => change.action === 'start' || change.action === 'step')
      // A change that has `by` is not taken for a new request from the user, so it does not set the agent to work
      // again.
      .map((each): TaskEvent => ({ ...each, change: { ...each.change, by: each.change.by ?? 'user' } }));
    return [...carried, event];
  });
}

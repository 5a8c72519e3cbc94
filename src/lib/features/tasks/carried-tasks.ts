import type { EventTree } from '$lib/domain/conversation/event-tree';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { TaskEvent } from './model';

/**
 * A context event that names a task from another version carries it onto its own. This gives the path with that task's
 * start and steps, as they stood then, put before the event.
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
      // With `by`, a change is only a record, and does not set an agent to work again.
      .map((each): TaskEvent => ({ ...each, change: { ...each.change, by: each.change.by ?? 'user' } }));
    return [...carried, event];
  });
}

import type { ConversationEvent } from './events';
import { callsForWork } from './tasks';

/** Whether the path ends part-way through a turn, so that Continue makes sense. A goal offers Resume instead. */
export function isUnfinished(path: readonly ConversationEvent[]): boolean {
  for (const event of path.toReversed()) {
    if (event.kind === 'goal' || (event.kind === 'task' && 'quiet' in event.change)) return false;
    if (event.kind === 'user' || (event.kind === 'context' && event.speaker)) return true;
    if (event.kind === 'task' && callsForWork(event.change)) return true;
    if (event.kind === 'child' && 'status' in event.change && event.change.status === 'done') return true;
    if (event.kind === 'assistant') return event.end !== 'done' || !!event.toolCalls?.length;
  }
  return false;
}

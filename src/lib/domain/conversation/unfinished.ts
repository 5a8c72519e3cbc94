import type { ConversationEvent } from './events';
import { asLongWork, callsForWork } from './long-work';

/** Starts each note that rejects a reply and asks its author for another. Stored logs have it, so it must not change. */
export const TRY_AGAIN = 'Try again.';

export function isRetryNote(event: ConversationEvent): boolean {
  return event.kind === 'context' && event.note.startsWith(TRY_AGAIN);
}

/** Whether the path ends part-way through a turn, so that Continue makes sense. A goal offers Resume instead. */
export function isUnfinished(path: readonly ConversationEvent[]): boolean {
  for (const event of path.toReversed()) {
    if (event.kind === 'user' || (event.kind === 'context' && event.speaker) || isRetryNote(event))
      return true;
    const work = asLongWork(event);
    if (work?.kind === 'goal' || (work?.kind === 'task' && 'quiet' in work.change)) return false;
    if (work?.kind === 'task' && callsForWork(work.change)) return true;
    if (work?.kind === 'child' && 'status' in work.change && work.change.status === 'done') return true;
    if (event.kind === 'assistant') return event.end !== 'done' || !!event.toolCalls?.length;
  }
  return false;
}

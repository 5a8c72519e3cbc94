import type { ConversationEvent } from '$lib/domain/events';
import { sizeOf } from './tokens';

type Path = readonly ConversationEvent[];

/**
 * The index of the first event to keep, so that the rest comes to at most `room` tokens. The cut falls before a
 * message if it can, else before a reply, so a call never loses its result. What awaits an answer is always kept.
 */
export function splitAt(events: Path, room: number): number {
  const answered = events.findLastIndex(({ kind }) => kind === 'assistant' || kind === 'tool-result') + 1;
  let earliest = answered;
  for (let left = room - sizeOf(events.slice(answered)); earliest > 0; earliest--) {
    left -= sizeOf(events.slice(earliest - 1, earliest));
    if (left < 0) break;
  }
  const first = (kind: ConversationEvent['kind']): number | undefined => {
    const index = events.slice(earliest, answered).findIndex((event) => event.kind === kind);
    return index < 0 ? undefined : earliest + index;
  };
  return first('user') ?? first('assistant') ?? answered;
}

import type { ConversationEvent } from '$lib/domain/conversation/events';
import { compactedHistory } from '$lib/domain/conversation/summaries';
import { tokensInEvents } from '../tokens';

type Path = readonly ConversationEvent[];

/** At most this share of the history is kept, so that compacting a short conversation frees room too. */
export const KEPT_SHARE = 1 / 3;
/** A summary of fewer tokens, with the notes and the tool that come with it, would take more room than it frees. */
export const LEAST_TO_REPLACE = 300;

/** Whether a summary would free any room. */
export function canCompact(path: Path): boolean {
  const { events } = compactedHistory(path);
  return (
    tokensInEvents(events.slice(0, splitAt(events, tokensInEvents(events) * KEPT_SHARE))) >= LEAST_TO_REPLACE
  );
}

/**
 * The index of the first event to keep, so that the rest comes to at most `room` tokens. The cut falls before a
 * message if it can, else before a reply, so a call never loses its result. What awaits an answer is always kept,
 * and so is the latest request if it is an AI Action, whose text a reply may yet replace.
 */
export function splitAt(events: Path, room: number): number {
  const request = events.findLast((event) => event.kind === 'user');
  const answered = request?.target
    ? events.indexOf(request)
    : events.findLastIndex(({ kind }) => kind === 'assistant' || kind === 'tool-result') + 1;
  let earliest = answered;
  for (let left = room - tokensInEvents(events.slice(answered)); earliest > 0; earliest--) {
    left -= tokensInEvents(events.slice(earliest - 1, earliest));
    if (left < 0) break;
  }
  const first = (kind: ConversationEvent['kind']): number | undefined => {
    const index = events.slice(earliest, answered).findIndex((event) => event.kind === kind);
    return index < 0 ? undefined : earliest + index;
  };
  return first('user') ?? first('assistant') ?? answered;
}

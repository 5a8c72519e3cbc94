/** A reply that was cut and continued is stored as several events, and read as one. */
import type { AssistantEvent, ConversationEvent } from './events';
import { joinText, openFence } from './join-text';
import { asLongWork } from './long-work';
import { lastWordsOf } from './overlap';

/** Stored logs mark a continuation by a note that starts with these words, so they must not change. */
const CUT_OFF = 'Your last reply was cut off.';

interface CutReply {
  /** With the text of all its pieces so far. */
  event: AssistantEvent;
  index: number;
  /** The model has been asked for the rest. */
  asked: boolean;
}

/**
 * The path with the whole text of each continued reply in its last piece, and none in the earlier ones.
 * Read a reply’s text from here. The request to its own author keeps the pieces, as the prompt cache has them.
 */
export function withWholeReplies(path: readonly ConversationEvent[]): ConversationEvent[] {
  return joinReplies(path).events;
}

/** The path's last reply, with its whole text. */
export function lastWholeReply(path: readonly ConversationEvent[]): AssistantEvent | undefined {
  return withWholeReplies(path).findLast((event) => event.kind === 'assistant');
}

/**
 * What the model is told when the path ends in a cut reply, unless it has been told. It is asked to repeat its last
 * words, since only that shows whether a space, a line break or nothing belongs at the cut.
 */
export function continuationNote(path: readonly ConversationEvent[]): string | undefined {
  const { cut } = joinReplies(path);
  if (!cut || cut.asked) return undefined;
  const { text } = cut.event;
  const fence = openFence(text) ? ' You are inside a code block: do not open it again.' : '';
  return `${CUT_OFF} Write the rest, with no introduction.${fence} Begin by copying its last words, which are below, and go straight on from them.\n${lastWordsOf(text)}`;
}

export function isContinuationNote(event: ConversationEvent): boolean {
  return event.kind === 'context' && event.note.startsWith(CUT_OFF);
}

function joinReplies(path: readonly ConversationEvent[]): { events: ConversationEvent[]; cut?: CutReply } {
  const events = [...path];
  let cut: CutReply | undefined;
  for (const [index, event] of path.entries()) {
    if (event.kind === 'assistant') {
      const start = cut?.asked && cut.event.author?.id === event.author?.id ? cut : undefined;
      const whole = start ? { ...event, text: joinText(start.event.text, event.text) } : event;
      if (start) events[start.index] = { ...start.event, text: '' };
      events[index] = whole;
      // A piece with only reasoning ends nothing. It is not sent to the model, so the note before it still stands.
      const isBlank = !event.text.trim();
      const isCut = (event.end !== 'done' || isBlank) && !event.toolCalls?.length && whole.text.trim();
      cut = isCut ? { event: whole, index, asked: isBlank } : undefined;
    } else if (cut && changesSubject(event, cut.event)) cut = undefined;
    else if (cut && isContinuationNote(event)) cut.asked = true;
  }
  return { events, cut };
}

function changesSubject(event: ConversationEvent, { author }: AssistantEvent): boolean {
  if (event.kind === 'context') return event.speaker !== undefined && event.speaker !== author?.id;
  return event.kind === 'user' || asLongWork(event)?.change.action === 'verdict';
}

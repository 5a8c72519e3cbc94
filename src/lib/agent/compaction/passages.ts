import { isContinuationNote } from '$lib/domain/conversation/continuation';
import { attachmentLabel, type ConversationEvent } from '$lib/domain/conversation/events';

export interface Passage {
  speaker: string;
  text: string;
  /** A file, a call or its result, as opposed to what somebody said. */
  material?: boolean;
}

/** An event as plain text, to be summarised or searched. */
export function passagesOf(event: ConversationEvent): Passage[] {
  const material = (speaker: string, text = ''): Passage => ({ speaker, text, material: true });
  if (event.kind === 'user') {
    return [
      ...(event.attachments ?? []).map((each) => material(attachmentLabel(each), each.text)),
      { speaker: 'User', text: event.text },
      ...(event.instruction ? [material('User', event.instruction)] : []),
    ];
  }
  if (event.kind === 'assistant') {
    return [
      ...(event.text.trim() ? [{ speaker: event.author?.name ?? 'Assistant', text: event.text }] : []),
      ...(event.toolCalls ?? []).map((call) => material(`Call to ${call.name}`, call.arguments)),
    ];
  }
  if (event.kind === 'tool-result') return [material(`Result of ${event.tool}`, event.output)];
  return event.kind === 'context' && event.note && !isContinuationNote(event)
    ? [material('Easel', event.note)]
    : [];
}

/** The system prompt has the day on which the conversation began, so it never changes. A later day comes as a notice. */
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { Notice } from '../feature';
import type { Run } from '../run';

const TODAY = 'Today is ';
const DAY = new Intl.DateTimeFormat('en-US', { dateStyle: 'full' });

/** "Today is Friday, January 1, 2027.", in the user's time zone. */
function sentenceFor(time: number): string {
  return `${TODAY}${DAY.format(time)}.`;
}

export function firstDay(path: readonly ConversationEvent[]): string {
  return sentenceFor(path[0]?.time ?? Date.now());
}

export function dateNotice({ path, eventsInContext }: Run): Notice | undefined {
  const notes = eventsInContext.flatMap((event) => (event.kind === 'context' ? event.note : []));
  const told = notes.findLast((note) => note.startsWith(TODAY)) ?? firstDay(path);
  const note = sentenceFor(Date.now());
  return note === told ? undefined : { note };
}

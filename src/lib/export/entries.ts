import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { ShownCall, TranscriptItem } from '$lib/domain/conversation/transcript';
import type { EventRow, EventRows, RowBuilder } from './rows';

/** What an exporter writes under one heading: the rows of consecutive events with the same speaker. */
export interface TranscriptEntry extends EventRow {
  role: 'user' | 'assistant' | 'event';
  time: number;
}

const ROLES = { user: 'user', reply: 'assistant', event: 'event' } as const;

/** An event of a kind that only a newer version knows has no row. */
function rowOf(event: ConversationEvent, calls: ShownCall[], rows: EventRows): EventRow | undefined {
  if (!Object.hasOwn(rows, event.kind)) return undefined;
  return (rows[event.kind] as RowBuilder<ConversationEvent>)(event, calls);
}

export function entriesOf(item: TranscriptItem, rows: EventRows): TranscriptEntry[] {
  const entries: TranscriptEntry[] = [];
  const steps = item.kind === 'reply' ? item.parts : [item];
  const lastStep = steps.findLast(({ kind }) => kind === 'step');
  for (const step of steps) {
    // The text of a continued reply is in its last step, so this step is not shown as cut off.
    const isContinued = step.kind === 'step' && step !== lastStep && !step.event.text;
    const event = isContinued ? { ...step.event, end: 'done' as const } : step.event;
    const row = rowOf(event, step.kind === 'step' ? step.calls : [], rows);
    if (!row) continue;
    const parts = row.parts.filter((part) => part.text?.trim());
    if (isContinued && parts.length === 0) continue;
    const last = entries.at(-1);
    if (last?.speaker === row.speaker) last.parts.push(...parts);
    else entries.push({ role: ROLES[item.kind], speaker: row.speaker, time: step.event.time, parts });
  }
  return entries;
}

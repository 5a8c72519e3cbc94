import type { ConversationEvent, ImageRef, ReplyEnd } from '$lib/domain/conversation/events';
import type { ShownCall, TranscriptItem } from '$lib/domain/conversation/transcript';
import { childRow, goalRow, taskRow } from './long-work';
import type { TranscriptPart, EventRow } from './rows';

export interface TranscriptEntry {
  role: 'user' | 'assistant' | 'event';
  speaker: string;
  time: number;
  parts: TranscriptPart[];
}

type Row<E> = (event: E, calls: ShownCall[]) => EventRow | undefined;

const ENDINGS: Record<ReplyEnd, string> = {
  done: '',
  length: 'The reply reached the model’s output limit.',
  stopped: 'The reply was stopped.',
  cut: 'The reply was cut off.',
};

const ROLES = { user: 'user', reply: 'assistant', event: 'event' } as const;

/** How each kind of event reads. A part without text is dropped. */
const ROWS: { [E in ConversationEvent as E['kind']]: Row<E> } = {
  user: ({ text, attachments = [] }) => ({
    speaker: 'User',
    parts: [
      { kind: 'plain', text },
      ...attachments.flatMap(({ path, image }): TranscriptPart[] => [
        { kind: 'note', text: `Attached ${path}` },
        ...pictures(image && [image], path),
      ]),
    ],
  }),
  assistant: ({ model, author, reasoning = '', text, end }, calls) => ({
    speaker: (author?.name ?? 'Assistant') + (model.model && ` (${model.model})`),
    parts: [
      { kind: 'detail', label: 'Reasoning', text: reasoning },
      { kind: 'markdown', text },
      ...calls.flatMap(toolCall),
      { kind: 'note', text: ENDINGS[end] },
    ],
  }),
  error: ({ message }) => ({ speaker: 'Error', parts: [{ kind: 'plain', text: message }] }),
  summary: ({ text }) => ({
    speaker: 'Context compacted',
    parts: [
      { kind: 'note', text: 'From here on, the model was given this summary in place of the older turns.' },
      { kind: 'markdown', text },
    ],
  }),
  'summary-undone': () => ({
    speaker: 'Compaction undone',
    parts: [{ kind: 'note', text: 'The model was given the older turns again.' }],
  }),
  'summary-failed': ({ message }) => ({
    speaker: 'Compaction failed',
    parts: [{ kind: 'plain', text: message }],
  }),
  omission: ({ message }) => ({
    speaker: 'Not sent to the model',
    parts: [{ kind: 'plain', text: message }],
  }),
  task: taskRow,
  goal: goalRow,
  child: childRow,
  // A result is written with its call, and context is for the model alone.
  'tool-result': () => undefined,
  context: () => undefined,
};

function pictures(images: ImageRef[] | undefined, text: string): TranscriptPart[] {
  return (images ?? []).map((image) => ({ kind: 'image', text, image }));
}

function toolCall({ call, result }: ShownCall): TranscriptPart[] {
  const title = result?.title || call.label || call.name;
  const outcome = result ? (result.failed ? ' (failed)' : '') : ' (no result)';
  return [
    { kind: 'note', text: title + outcome },
    { kind: 'detail', label: `Input to ${call.name}`, text: call.arguments },
    { kind: 'detail', label: 'Output', text: result?.output ?? '' },
    ...pictures(result?.images, title),
  ];
}

function read(event: ConversationEvent, calls: ShownCall[]): EventRow | undefined {
  return Object.hasOwn(ROWS, event.kind) ? (ROWS[event.kind] as Row<typeof event>)(event, calls) : undefined;
}

/** Turns a transcript item into entries. Consecutive events with the same speaker share one entry. */
export function entriesOf(item: TranscriptItem): TranscriptEntry[] {
  const entries: TranscriptEntry[] = [];
  const steps = item.kind === 'reply' ? item.parts : [item];
  const lastStep = steps.findLast(({ kind }) => kind === 'step');
  for (const step of steps) {
    // The text of a continued reply is in its last step, so this step is not shown as cut off.
    const isContinued = step.kind === 'step' && step !== lastStep && !step.event.text;
    const event = isContinued ? { ...step.event, end: 'done' as const } : step.event;
    const said = read(event, step.kind === 'step' ? step.calls : []);
    if (!said) continue;
    const parts = said.parts.filter((part) => part.text?.trim());
    if (isContinued && parts.length === 0) continue;
    const last = entries.at(-1);
    if (last?.speaker === said.speaker) last.parts.push(...parts);
    else entries.push({ role: ROLES[item.kind], speaker: said.speaker, time: step.event.time, parts });
  }
  return entries;
}

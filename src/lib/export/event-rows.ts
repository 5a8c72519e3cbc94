import { attachmentLabel, type ImageRef, type ReplyEnd } from '$lib/domain/conversation/events';
import type { ShownCall } from '$lib/domain/conversation/transcript';
import { note, plain, type EventRows, type FeatureWithRows, type TranscriptPart } from './rows';

const ENDINGS: Record<ReplyEnd, string> = {
  done: '',
  length: 'The reply reached the model’s output limit.',
  stopped: 'The reply was stopped.',
  cut: 'The reply was cut off.',
};

const CORE_ROWS: EventRows = {
  user: ({ text, attachments = [] }) => ({
    speaker: 'User',
    parts: [
      plain(text),
      ...attachments.flatMap((attachment): TranscriptPart[] => [
        note(attachmentLabel(attachment) + (attachment.selection?.cut ? ' (only its start)' : '')),
        ...(attachment.warning ? [note(attachment.warning)] : []),
        plain(attachment.selection && attachment.text),
        ...pictures(attachment.image && [attachment.image], attachment.path),
      ]),
    ],
  }),
  assistant: ({ model, author, reasoning = '', text, end }, calls) => ({
    speaker: (author?.name ?? 'Assistant') + (model.model && ` (${model.model})`),
    parts: [
      { kind: 'detail', label: 'Reasoning', text: reasoning },
      { kind: 'markdown', text },
      ...calls.flatMap(toolCall),
      note(ENDINGS[end]),
    ],
  }),
  error: ({ message }) => ({ speaker: 'Error', parts: [plain(message)] }),
  summary: ({ text }) => ({
    speaker: 'Context compacted',
    parts: [
      note('From here on, the model was given this summary in place of the older turns.'),
      { kind: 'markdown', text },
    ],
  }),
  'summary-undone': () => ({
    speaker: 'Compaction undone',
    parts: [note('The model was given the older turns again.')],
  }),
  'summary-failed': ({ message }) => ({ speaker: 'Compaction failed', parts: [plain(message)] }),
  omission: ({ message }) => ({ speaker: 'Not sent to the model', parts: [plain(message)] }),
  // A result is written with its call, and a context event is only for the model.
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
    note(title + outcome),
    { kind: 'detail', label: `Input to ${call.name}`, text: call.arguments },
    { kind: 'detail', label: 'Output', text: result?.output ?? '' },
    ...pictures(result?.images, title),
  ];
}

/** The rows for the core's kinds of event, and for those that the features add. */
export function allEventRows(features: readonly FeatureWithRows[]): EventRows {
  return features.reduce((rows, { exportRows }) => ({ ...rows, ...exportRows }), CORE_ROWS);
}

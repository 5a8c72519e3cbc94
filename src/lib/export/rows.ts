/** How an event appears in an exported transcript. Exporters know these types, and nothing about events. */
import type { EventKinds, ImageRef } from '$lib/domain/conversation/events';
import type { ShownCall } from '$lib/domain/conversation/transcript';

/** A piece of a row. A part without text is dropped. */
export type TranscriptPart =
  | { kind: 'markdown'; text: string }
  /** Text that is shown exactly as it was typed. */
  | { kind: 'plain'; text: string }
  /** One line in a muted style. */
  | { kind: 'note'; text: string }
  /** Reasoning, or a tool's input or output. It is left out unless the user asks for details. */
  | { kind: 'detail'; label: string; text: string }
  | { kind: 'image'; text: string; image: ImageRef };

/** One event in a transcript: a heading and the parts under it. */
export interface EventRow {
  speaker: string;
  parts: TranscriptPart[];
}

/** Returns undefined for an event that is not shown. `calls` are a reply's tool calls with their results. */
export type RowBuilder<Event> = (event: Event, calls: ShownCall[]) => EventRow | undefined;

/** The row builder for each kind of event. */
export type EventRows = { [Kind in keyof EventKinds]?: RowBuilder<EventKinds[Kind]> };

/** What an export needs of a feature. */
export interface FeatureWithRows {
  exportRows?: EventRows;
}

export const note = (text: string): TranscriptPart => ({ kind: 'note', text });

export const plain = (text = ''): TranscriptPart => ({ kind: 'plain', text });

/** A note that lists files. It is dropped if there are none. */
export function fileList(label: string, paths: string[]): TranscriptPart {
  return note(paths.length > 0 ? `${label}: ${paths.join(', ')}` : '');
}

import type { ImageRef } from '$lib/domain/conversation/events';

/** What a transcript is made of. Each format knows how to write these, and nothing about events. */
export type TranscriptPart =
  | { kind: 'markdown'; text: string }
  /** Words that are kept exactly as typed. */
  | { kind: 'plain'; text: string }
  /** One quiet line. */
  | { kind: 'note'; text: string }
  /** A tool's input or output, or the like: left out unless details are asked for. */
  | { kind: 'detail'; label: string; text: string }
  | { kind: 'image'; text: string; image: ImageRef };

export interface EventRow {
  speaker: string;
  parts: TranscriptPart[];
}

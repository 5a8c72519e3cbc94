import { toBase64, type Bytes } from '$lib/base/bytes';
import type { ModelErrorKind, ModelOptions, ToolCall, Usage } from '$lib/domain/models';

export interface ModelImage {
  mediaType: string;
  bytes: Bytes;
}

export function imageUrl({ mediaType, bytes }: ModelImage): string {
  return `data:${mediaType};base64,${toBase64(bytes)}`;
}

/** Every tool call is answered before the next other message. Two user messages may follow each other. */
export type ModelMessage =
  | { role: 'user'; text: string; images?: ModelImage[] }
  | { role: 'assistant'; text: string; reasoning?: string; toolCalls?: ToolCall[]; replay?: unknown }
  | { role: 'tool'; callId: string; tool: string; text: string; failed?: boolean; images?: ModelImage[] };

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema of type object. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  tools: ToolSpec[];
  options?: ModelOptions;
}

export type ModelEvent =
  | { type: 'text'; delta: string }
  | { type: 'reasoning'; delta: string }
  /** A `</think>` came with no opening tag: all the text so far was reasoning. */
  | { type: 'text-was-reasoning' }
  /** Progress only. `index` counts this reply's calls from 0, whatever the server sent. */
  | { type: 'tool-call'; index: number; name: string; delta: string }
  /** Always last. A reply cut by the output limit has no tool calls. */
  | { type: 'finish'; end: 'done' | 'length'; toolCalls: ToolCall[]; usage?: Usage; replay?: unknown };

export interface Model {
  /** Ends with `finish`, or throws: the signal's reason after an abort, else a ModelError. It never retries. */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
}

/** A failed request. Its message tells the user the cause and what to do, and never holds a key. */
export class ModelError extends Error {
  /** The same request may succeed if it is sent again. */
  readonly transient?: boolean;
  /** The server refused some content of the request, which may be anywhere in its history. */
  readonly rejected?: boolean;
  readonly retryAfterMs?: number;
  /** For `too-large`: the most tokens that one request may have, its output limit included, if the server said. */
  readonly limit?: number;
  /** The usage of a reply that was billed but cannot be used. It has no price yet. */
  usage?: Usage;

  constructor(
    readonly kind: ModelErrorKind,
    message: string,
    facts: Pick<ModelError, 'transient' | 'rejected' | 'retryAfterMs' | 'limit'> = {},
  ) {
    super(message);
    Object.assign(this, facts);
  }
}

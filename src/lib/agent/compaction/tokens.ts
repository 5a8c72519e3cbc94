import type { ConversationEvent } from '$lib/domain/events';
import { BYTES_PER_TOKEN } from '$lib/domain/models';
import { encodeText } from '$lib/domain/text';

export const TOKENS_PER_IMAGE = 1200;
const TOKENS_PER_MESSAGE = 4;

const sizes = new WeakMap<ConversationEvent, number>();

export function estimateTokens(text: string): number {
  return Math.ceil(encodeText(text).length / BYTES_PER_TOKEN);
}

/** The start of a text that comes to about this many tokens, cut at a whole character. */
export function firstTokens(text: string, tokens: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.ceil(tokens) * BYTES_PER_TOKEN));
  return text.slice(0, read);
}

/** About how many tokens these events add to a request. */
export function sizeOf(events: readonly ConversationEvent[]): number {
  let total = 0;
  for (const event of events) {
    const size = sizes.get(event) ?? estimateEvent(event);
    sizes.set(event, size);
    total += size;
  }
  return total;
}

function estimateEvent(event: ConversationEvent): number {
  const message = (texts: (string | undefined)[], images = 0): number =>
    TOKENS_PER_MESSAGE + estimateTokens(texts.join('')) + images * TOKENS_PER_IMAGE;
  if (event.kind === 'user') {
    const { text, instruction, attachments = [] } = event;
    const images = attachments.filter(({ image }) => image).length;
    return message([text, instruction, ...attachments.map((file) => file.text)], images);
  }
  if (event.kind === 'assistant')
    return message([event.text, ...(event.toolCalls ?? []).map((call) => call.name + call.arguments)]);
  if (event.kind === 'tool-result') return message([event.output], event.images?.length);
  return event.kind === 'context' && event.note ? message([event.note]) : 0;
}

import type { ConversationEvent } from '$lib/domain/events';
import { BYTES_PER_TOKEN } from '$lib/domain/models';
import { encodeText } from '$lib/domain/text';

export const TOKENS_PER_IMAGE = 1200;
export const TOKENS_PER_MESSAGE = 4;
/** Longer arguments of a past call are shortened in every request, whatever the window. */
export const MAX_CALL_TOKENS = 50_000;

/** What a tokenizer takes as about one token: part of a word, a digit, a sign or two, an indentation, a character of Chinese. */
const PIECE = /[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|\s{2,16}|[!-/:-@[-`{-~]{1,2}|[\x80-\u07ff]{1,2}|[^ ]/g;
/** Past this length, which is more than any window holds, a text is taken to go on as it began. */
const SAMPLE = 4_000_000;

const sizes = new WeakMap<ConversationEvent, number>();

/** Fair for prose and for tools' descriptions. */
export function estimateTokens(text: string): number {
  return Math.ceil(encodeText(text).length / BYTES_PER_TOKEN);
}

/** An estimate for text of any kind. A table of numbers has over three times the tokens of prose that is as long. */
export function tokensIn(text: string): number {
  if (text.length > SAMPLE) return Math.ceil((tokensIn(text.slice(0, SAMPLE)) * text.length) / SAMPLE);
  let pieces = 0;
  while (PIECE.test(text)) pieces++;
  return Math.max(pieces, estimateTokens(text));
}

/** The start of a text that comes to at most this many tokens, cut at a whole character. */
export function firstTokens(text: string, tokens: number): string {
  let start = text.slice(0, tokens * BYTES_PER_TOKEN);
  for (let size = tokensIn(start); size > tokens; size = tokensIn(start))
    start = start.slice(0, (start.length * tokens) / size);
  return start.length < text.length ? start.replace(/[\ud800-\udbff]$/, '') : start;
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
    TOKENS_PER_MESSAGE + tokensIn(texts.join('')) + images * TOKENS_PER_IMAGE;
  if (event.kind === 'user') {
    const { text, instruction, attachments = [] } = event;
    const images = attachments.filter(({ image }) => image).length;
    return message([text, instruction, ...attachments.map((file) => file.text)], images);
  }
  if (event.kind === 'assistant') {
    return (event.toolCalls ?? []).reduce(
      (sum, call) => sum + Math.min(MAX_CALL_TOKENS, tokensIn(call.name + call.arguments)),
      message([event.text]),
    );
  }
  if (event.kind === 'tool-result') return message([event.output], event.images?.length);
  return event.kind === 'context' && event.note ? message([event.note]) : 0;
}

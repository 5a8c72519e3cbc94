import { encodeText } from '$lib/base/text';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { BYTES_PER_TOKEN } from '$lib/domain/models';

export const TOKENS_PER_IMAGE = 1200;
export const TOKENS_PER_MESSAGE = 4;
/** Longer arguments of a past call are shortened in every request, whatever the window. */
export const MAX_CALL_TOKENS = 50_000;

/** What a tokenizer takes as about one token: part of a word, a digit, a sign or two, an indentation, a character of Chinese. */
const PIECE = /[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|\s{2,16}|[!-/:-@[-`{-~]{1,2}|[\x80-\u07ff]{1,2}|[^ ]/g;
/** Past this length, which is more than any window holds, a text is taken to go on as it began. */
const SAMPLE = 4_000_000;

const sizes = new WeakMap<ConversationEvent, number>();

/** A quick estimate, which is good for prose and for the descriptions of tools. */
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

/** A small vocabulary is mostly English. It splits other words into syllables, and other scripts into letters or bytes. */
const ENGLISH_PIECE = /[A-Z]?[a-z]{1,7}|\s{2,16}|[!-/:-@[-`{-~]{1,2}|[^ ]/g;
const SYLLABLE = /[A-Za-z]{1,3}|\s{2,16}|[^ ]/g;
const ACCENTED = /[\xc0-\u024f]/g;
/** A text with this share of accented letters is not English. */
const ACCENTED_SHARE = 1 / 300;
/** Further tokens for each accented letter, character of three bytes, Korean syllable, and stretch of base64. */
const EXTRAS: [RegExp, number][] = [
  [ACCENTED, 1],
  [/[\u0800-\uffff]/g, 0.75],
  [/[\uac00-\ud7af]/g, 0.75],
  [/[A-Za-z\d+/]{40}/g, 4],
];

/** An estimate for a model with a small vocabulary, which needs up to twice the usual tokens outside English. */
export function mostTokensIn(text: string): number {
  const sample = text.slice(0, SAMPLE / 10);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const pieces = count(count(ACCENTED) > sample.length * ACCENTED_SHARE ? SYLLABLE : ENGLISH_PIECE);
  const tokens = EXTRAS.reduce((sum, [pattern, each]) => sum + count(pattern) * each, pieces);
  return Math.max(tokensIn(text), (tokens * text.length) / Math.max(1, sample.length));
}

/** The start of a text that comes to at most this many tokens, cut at a whole character. */
export function firstTokens(text: string, tokens: number): string {
  let start = text.slice(0, tokens * BYTES_PER_TOKEN);
  for (let size = tokensIn(start); size > tokens; size = tokensIn(start))
    start = start.slice(0, (start.length * tokens) / size);
  return start.length < text.length ? start.replace(/[\ud800-\udbff]$/, '') : start;
}

/** About how many tokens these events add to a request. */
export function tokensInEvents(events: readonly ConversationEvent[]): number {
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

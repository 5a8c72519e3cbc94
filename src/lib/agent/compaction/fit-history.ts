/** Shortens a history until it fits. Nothing here touches the log. */
import type { HistoryMessage } from '../history-message';
import { contextMessage, withoutPictures, type Block } from '../prompt/request';
import { clipArguments, clipToTokens } from '../shorten';
import { TOKENS_PER_IMAGE, TOKENS_PER_MESSAGE, tokensIn } from '../tokens';

/** A block or a text that is cut to fewer tokens says nothing. */
const SMALLEST = 30;
/** The oldest blocks go in steps of this share of the room, so that the next requests start alike and prompt caches hit. */
const STEP = 1 / 4;

const GAP = contextMessage('Earlier turns are left out here, since they do not fit in your context window.');

const sizes = new WeakMap<HistoryMessage, number>();

export interface Fitted {
  messages: HistoryMessage[];
  /** Whether anything that was said or done is missing. */
  shortened: boolean;
}

export function tokensInMessages(messages: HistoryMessage[]): number {
  let total = 0;
  for (const message of messages) {
    const size = sizes.get(message) ?? measure(message);
    sizes.set(message, size);
    total += size;
  }
  return total;
}

function measure(message: HistoryMessage): number {
  const { reasoning = '', toolCalls = [] } = message.role === 'assistant' ? message : {};
  const texts = [message.text, reasoning, ...toolCalls.map((call) => call.name + call.arguments)];
  const pictures = (message.images?.length ?? 0) * TOKENS_PER_IMAGE;
  const frames = TOKENS_PER_MESSAGE * (1 + 4 * toolCalls.length);
  return texts.reduce((sum, text) => sum + tokensIn(text), pictures + frames);
}

export function messagesIn(blocks: Block[]): HistoryMessage[] {
  return blocks.flatMap(({ messages }) => messages);
}

/**
 * The history in at most `room` tokens, provided that the waiting messages fit, which go whole. The reasoning of
 * earlier turns goes first, then the middle of whatever is very long, and then the oldest turns.
 */
export function fitHistory(history: Block[], room: number): Fitted {
  const fits = (messages: HistoryMessage[]): boolean => tokensInMessages(messages) <= room;
  const whole = messagesIn(history);
  if (fits(whole)) return { messages: whole, shortened: false };

  const request = history.findLastIndex(({ event }) => event.kind === 'user');
  const blocks = history.map((block, at) =>
    at < request ? { ...block, messages: block.messages.map(withoutReasoning) } : block,
  );
  if (fits(messagesIn(blocks))) return { messages: messagesIn(blocks), shortened: false };

  const cutTo = (most: number, spared?: Block): HistoryMessage[] =>
    dropOldest(
      blocks.map((block) =>
        block.waiting || block === spared ? block : { ...block, messages: shrink(block, most) },
      ),
      room,
    );
  // The model is about to act on the results of its last step, so they are the last to be cut.
  const step = blocks.slice(request + 1).findLast(({ event }) => event.kind === 'assistant');
  const sparing = step && cutTo(room / 4, step);
  if (sparing && fits(sparing)) return { messages: sparing, shortened: true };
  for (let most = room / 2; most >= SMALLEST; most /= 2) {
    const messages = cutTo(most);
    if (fits(messages)) return { messages, shortened: true };
  }
  return { messages: [GAP, ...messagesIn(blocks.filter(({ waiting }) => waiting))], shortened: true };
}

/** The summary, the user's last request and the newest step of the work on it are never dropped. */
function dropOldest(blocks: Block[], room: number): HistoryMessage[] {
  const size = tokensInMessages(messagesIn(blocks));
  if (size <= room) return messagesIn(blocks);
  const request = blocks.findLastIndex(({ event }) => event.kind === 'user');
  const step = blocks.findLastIndex(({ event }) => event.kind === 'assistant');
  const newest = step < 0 ? request : step;
  let left = Math.ceil((size + tokensInMessages([GAP]) - room) / (room * STEP)) * room * STEP;
  let dropped = false;
  return blocks.flatMap(({ messages, event, waiting }, at) => {
    if (left <= 0 || waiting || event.kind === 'summary' || at === request || at >= newest) return messages;
    left -= tokensInMessages(messages);
    const note = dropped ? [] : [GAP];
    dropped = true;
    return note;
  });
}

/** Cuts a block's longest parts. One with too many parts for that becomes a note. */
function shrink({ messages }: Block, tokens: number): HistoryMessage[] {
  if (tokensInMessages(messages) <= tokens) return messages;
  for (let each = tokens * 0.9; each >= SMALLEST; each *= 0.7) {
    const cut = messages.map((message) => clipMessage(message, each));
    if (tokensInMessages(cut) <= tokens) return cut;
  }
  const text = messages.map((message) => message.text).join('\n');
  return [contextMessage(`In short, since the whole does not fit:\n${clipToTokens(text, tokens / 2)}`)];
}

function clipMessage(message: HistoryMessage, tokens: number): HistoryMessage {
  if (tokensInMessages([message]) <= tokens) return message;
  const text = clipToTokens(message.text, tokens);
  if (message.role !== 'assistant') {
    const images = message.images?.slice(0, tokens / TOKENS_PER_IMAGE);
    return images?.length === message.images?.length
      ? { ...message, text }
      : { ...withoutPictures({ ...message, text }), images };
  }
  const toolCalls = message.toolCalls?.map((call) => ({
    ...call,
    arguments: clipArguments(call.arguments, tokens),
  }));
  // Reasoning is signed, so it goes whole or not at all.
  const kept = tokensIn(message.reasoning ?? '') > tokens ? withoutReasoning(message) : message;
  return { ...kept, text, ...(toolCalls && { toolCalls }) };
}

function withoutReasoning(message: HistoryMessage): HistoryMessage {
  return message.role === 'assistant' && message.reasoning
    ? { ...message, reasoning: undefined, replay: undefined }
    : message;
}

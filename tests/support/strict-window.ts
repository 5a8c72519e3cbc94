/** What a real server would make of a request's size, counted in another way than the app estimates it. */
import type { ChatRequest } from './servers/model-server';

const TOKENS_PER_PICTURE = 1000;
const TOKENS_PER_MESSAGE = 5;

/** As in the tokenizers of local models, each digit and each character of Chinese is a token. */
function count(text: string): number {
  const rest = text.replace(/[\d\u0800-\uffff]+/g, '');
  return text.length - rest.length + Math.ceil(rest.length / 4.2);
}

/** The tokens of a Chat Completions request, without the output that it asks for. */
export function promptTokens({ messages, tools = [] }: ChatRequest): number {
  let total = count(JSON.stringify(tools));
  for (const { content, tool_calls: calls = [] } of messages) {
    for (const part of Array.isArray(content) ? content : [{ text: content ?? '' }])
      total += part.type === 'image_url' ? TOKENS_PER_PICTURE : count(part.text);
    for (const call of calls) total += count(JSON.stringify(call.function));
    total += TOKENS_PER_MESSAGE;
  }
  return total;
}

export function tokensAskedFor(request: ChatRequest): number {
  return promptTokens(request) + (request.max_tokens ?? request.max_completion_tokens ?? 0);
}

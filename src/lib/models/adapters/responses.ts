import { OpenAI } from 'openai/client';
import type { Responses } from 'openai/resources/responses/responses';
import type { ReasoningEffort } from 'openai/resources/shared';
import { messageOf } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import type { ModelInfo, ToolCall, Usage } from '$lib/domain/models';
import type { Exchange } from '../http/exchange';
import { withUsage, cutShort, filtered, refused } from '../http/failures';
import { imageUrl, type ModelMessage, type ModelRequest } from '../model';
import type { Adapter } from './adapter';
import { replyParts, type Slot } from './reply-layout';

const MIN_OUTPUT = 16;

/**
 * The accounts that were refused reasoning summaries. OpenAI refuses them to unverified organisations, and the only
 * way to find out is to ask.
 */
const withoutSummaries = new Set<string>();

export const stream: Adapter = async function* (request, model, exchange) {
  const events = await send(request, model, exchange);
  const items: Responses.ResponseOutputItem[] = [];
  const opened = new Map<number, { index: number; name: string }>();
  let spoke = false;
  let calls = 0;
  let summaries = 0;

  for await (const event of events) {
    switch (event.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        spoke = true;
        yield { type: 'text', delta: event.delta };
        break;
      case 'response.reasoning_summary_part.added':
        if (summaries++) yield { type: 'reasoning', delta: '\n\n' };
        break;
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        yield { type: 'reasoning', delta: event.delta };
        break;
      case 'response.output_item.added':
        if (event.item.type === 'function_call') {
          const call = { index: calls++, name: event.item.name };
          opened.set(event.output_index, call);
          yield { type: 'tool-call', ...call, delta: '' };
        }
        break;
      case 'response.function_call_arguments.delta': {
        const call = opened.get(event.output_index);
        if (call) yield { type: 'tool-call', ...call, delta: event.delta };
        break;
      }
      // The copy of an item that was `added` may lack its encrypted reasoning.
      case 'response.output_item.done':
        items.push(event.item);
        break;
      case 'response.completed': {
        // A gateway may send the items only one by one, or only here.
        const { output } = event.response;
        const whole = output?.length > items.length ? output : items;
        const toolCalls = whole.flatMap(toCall);
        if (toolCalls.length < calls) throw cutShort(exchange.endpoint);
        const text = whole.map(outputText).join('');
        if (text && !spoke) yield { type: 'text', delta: text };
        const usage = toUsage(event.response);
        return yield { type: 'finish', end: 'done', toolCalls, usage, replay: toLayout(whole) };
      }
      case 'response.incomplete':
        if (event.response.incomplete_details?.reason === 'content_filter')
          throw withUsage(filtered(exchange.endpoint), toUsage(event.response));
        return yield { type: 'finish', end: 'length', toolCalls: [], usage: toUsage(event.response) };
      case 'response.failed':
        throw refused(exchange.endpoint, { body: event.response.error });
      case 'error':
        throw refused(exchange.endpoint, { body: event });
    }
  }
};

async function send(
  request: ModelRequest,
  model: ModelInfo,
  exchange: Exchange,
): Promise<AsyncIterable<Responses.ResponseStreamEvent>> {
  const { name, baseUrl, key } = exchange.endpoint;
  const client = new OpenAI({
    baseURL: baseUrl,
    // The SDK insists on a key, and a null header keeps the stand-in from being sent.
    apiKey: key ?? 'none',
    defaultHeaders: key ? {} : { Authorization: null },
    dangerouslyAllowBrowser: true,
    maxRetries: 0,
    logLevel: 'off',
    fetch: exchange.fetch,
  });
  const account = JSON.stringify([name, baseUrl, model.id]);
  const summarised = !withoutSummaries.has(account);
  try {
    return await client.responses.create(toBody(request, model, summarised));
  } catch (error) {
    if (!summarised || !/reasoning.summar/i.test(messageOf(exchange.explain(error)))) throw error;
    withoutSummaries.add(account);
    return send(request, model, exchange);
  }
}

function outputText(item: Responses.ResponseOutputItem): string {
  if (item.type !== 'message') return '';
  return (item.content ?? []).map((part) => (part.type === 'refusal' ? part.refusal : part.text)).join('');
}

function toCall(item: Responses.ResponseOutputItem): ToolCall[] {
  if (item.type !== 'function_call') return [];
  return [{ id: item.call_id || `call_${newId()}`, name: item.name, arguments: item.arguments || '{}' }];
}

/**
 * The reply's layout. It is undefined if some reasoning lacks its encrypted content, since that cannot be sent back.
 */
function toLayout(items: Responses.ResponseOutputItem[]): Slot<object>[] | undefined {
  if (items.some((item) => item.type === 'reasoning' && !item.encrypted_content)) return undefined;
  return items.flatMap((item): Slot<object>[] => {
    if (item.type === 'reasoning') return [{ thought: item }];
    if (item.type === 'function_call') return [{ call: true, item: { id: item.id } }];
    if (item.type !== 'message') return [];
    return [{ text: outputText(item).length, item: { id: item.id, phase: item.phase, status: item.status } }];
  });
}

function toBody(
  request: ModelRequest,
  model: ModelInfo,
  summarised: boolean,
): Responses.ResponseCreateParamsStreaming {
  const { effort, temperature, maxOutput } = request.options ?? {};
  const reasons = Boolean(effort ?? model.efforts?.length);
  return {
    model: model.id,
    instructions: request.system || undefined,
    input: request.messages.flatMap(toItems),
    tools: request.tools.map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      parameters,
      strict: false,
    })),
    stream: true,
    store: false,
    include: reasons ? ['reasoning.encrypted_content'] : undefined,
    reasoning: reasons
      ? { effort: effort as ReasoningEffort | undefined, summary: summarised ? 'auto' : undefined }
      : undefined,
    temperature: reasons && effort !== 'none' ? undefined : temperature,
    max_output_tokens: maxOutput && Math.max(maxOutput, MIN_OUTPUT),
  };
}

function toItems(message: ModelMessage): Responses.ResponseInputItem[] {
  if (message.role === 'assistant') {
    return replyParts<object>(message).map((part) => {
      if ('thought' in part) return part.thought as Responses.ResponseReasoningItem;
      if ('call' in part) {
        const { id, name, arguments: text } = part.call;
        // Without the status, the call differs from the one that was made, and later reasoning is dropped.
        return {
          ...part.item,
          type: 'function_call',
          call_id: id,
          name,
          arguments: text,
          status: 'completed',
        };
      }
      if (!part.item) return { role: 'assistant', content: part.text };
      const content: Responses.ResponseOutputText[] = [
        { type: 'output_text', text: part.text, annotations: [] },
      ];
      return { ...part.item, type: 'message', role: 'assistant', content } as Responses.ResponseOutputMessage;
    });
  }
  const images = (message.images ?? []).map((image) => ({
    type: 'input_image' as const,
    image_url: imageUrl(image),
    detail: 'auto' as const,
  }));
  const content = images.length
    ? [{ type: 'input_text' as const, text: message.text }, ...images]
    : message.text;
  if (message.role === 'user') return [{ role: 'user', content }];
  return [{ type: 'function_call_output', call_id: message.callId, output: content }];
}

function toUsage({ usage }: Responses.Response): Usage | undefined {
  if (!usage) return undefined;
  return {
    input: usage.input_tokens,
    output: usage.output_tokens,
    cached: usage.input_tokens_details?.cached_tokens,
    cacheWrite: usage.input_tokens_details?.cache_write_tokens,
    reasoning: usage.output_tokens_details?.reasoning_tokens,
  };
}

import type { Responses } from 'openai/resources/responses/responses';
import type { ReasoningEffort } from 'openai/resources/shared';
import type { ModelInfo, ToolCall, Usage } from '$lib/domain/models';
import type { Adapter } from './adapter';
import { filtered, refused } from './failures';
import { partsOf, type Slot } from './layout';
import { imageUrl, type ModelMessage, type ModelRequest } from './model';
import { openaiClient } from './openai-client';

const MIN_OUTPUT = 16;

export const stream: Adapter = async function* (request, model, exchange) {
  const events = await openaiClient(exchange).responses.create(toBody(request, model));
  const layout: Slot<object>[] = [];
  const toolCalls: ToolCall[] = [];
  const opened = new Map<number, { index: number; name: string }>();
  let textLength = 0;
  let summaries = 0;

  for await (const event of events) {
    switch (event.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        textLength += event.delta.length;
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
          const call = { index: opened.size, name: event.item.name };
          opened.set(event.output_index, call);
          yield { type: 'tool-call', ...call, delta: '' };
        }
        break;
      case 'response.function_call_arguments.delta': {
        const call = opened.get(event.output_index);
        if (call) yield { type: 'tool-call', ...call, delta: event.delta };
        break;
      }
      // Only this copy of an item is whole: the one that was `added` may lack its encrypted reasoning.
      case 'response.output_item.done': {
        const { item } = event;
        if (item.type === 'reasoning') layout.push({ thought: item });
        if (item.type === 'message') {
          layout.push({ text: textLength, item: { id: item.id, phase: item.phase, status: item.status } });
          textLength = 0;
        }
        if (item.type === 'function_call') {
          layout.push({ call: true, item: { id: item.id } });
          toolCalls.push({ id: item.call_id, name: item.name, arguments: item.arguments || '{}' });
        }
        break;
      }
      case 'response.completed':
        return yield {
          type: 'finish',
          end: 'done',
          toolCalls,
          usage: toUsage(event.response),
          replay: layout,
        };
      case 'response.incomplete':
        if (event.response.incomplete_details?.reason === 'content_filter') {
          throw filtered(exchange.endpoint);
        }
        return yield { type: 'finish', end: 'length', toolCalls: [], usage: toUsage(event.response) };
      case 'response.failed':
        throw refused(exchange.endpoint, { body: event.response.error });
      case 'error':
        throw refused(exchange.endpoint, { body: event });
    }
  }
};

function toBody(request: ModelRequest, model: ModelInfo): Responses.ResponseCreateParamsStreaming {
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
    include: ['reasoning.encrypted_content'],
    reasoning: reasons ? { effort: effort as ReasoningEffort | undefined, summary: 'auto' } : undefined,
    temperature: reasons && effort !== 'none' ? undefined : temperature,
    max_output_tokens: maxOutput && Math.max(maxOutput, MIN_OUTPUT),
  };
}

function toItems(message: ModelMessage): Responses.ResponseInputItem[] {
  if (message.role === 'assistant') {
    return partsOf<object>(message).map((part) => {
      if ('thought' in part) return part.thought as Responses.ResponseReasoningItem;
      if ('call' in part) {
        const { id, name, arguments: text } = part.call;
        return { ...part.item, type: 'function_call', call_id: id, name, arguments: text };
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
    reasoning: usage.output_tokens_details?.reasoning_tokens,
  };
}

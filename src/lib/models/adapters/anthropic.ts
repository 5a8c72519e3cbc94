import { Anthropic } from '@anthropic-ai/sdk/client';
import type * as Wire from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { toBase64 } from '$lib/base/bytes';
import type { ModelInfo, ToolCall, Usage } from '$lib/domain/models';
import { withUsage, filtered, malformedCall } from '../http/failures';
import type { ModelEvent, ModelMessage, ModelRequest } from '../model';
import type { Adapter } from './adapter';
import { replyParts, type Slot } from './reply-layout';

type Block = Wire.BetaContentBlockParam;
type PartialBlock = Wire.BetaContentBlock & { json?: string };
type Counts = Partial<Wire.BetaMessageDeltaUsage>;

/**
 * A reasoning signature covers all that precedes it. This beta lets the server drop one that an edit or a summary
 * broke.
 */
const BINDING_BETA = 'thinking-binding-controls-2026-08-01';
const block_binding = { prefix_mismatch_behavior: 'drop_block' } as const;
const BUDGETS: Record<string, number> = { low: 2048, medium: 8192, high: 16_384 };
const CUT_BY: (Wire.BetaStopReason | null)[] = [
  'max_tokens',
  'model_context_window_exceeded',
  'pause_turn',
  'server_timeout',
];
const OUTPUT = { unknown: 8192, most: 64_000 };

export const stream: Adapter = async function* (request, model, { endpoint, fetch }) {
  const client = new Anthropic({
    baseURL: endpoint.baseUrl,
    apiKey: endpoint.key ?? 'none',
    dangerouslyAllowBrowser: true,
    maxRetries: 0,
    logLevel: 'off',
    fetch,
  });
  const blocks: PartialBlock[] = [];
  let counts: Counts = {};
  let ending: Partial<Wire.BetaRawMessageDeltaEvent['delta']> = {};

  for await (const event of await client.beta.messages.create(toBody(request, model))) {
    if (event.type === 'message_start') counts = { ...event.message.usage };
    if (event.type === 'content_block_start') {
      const block = (blocks[event.index] = event.content_block);
      if (block.type === 'text' && block.text) yield { type: 'text', delta: block.text };
      if (block.type === 'tool_use')
        yield* applyDelta(blocks, event.index, { type: 'input_json_delta', partial_json: '' });
    }
    if (event.type === 'content_block_delta') yield* applyDelta(blocks, event.index, event.delta);
    if (event.type === 'message_delta') {
      if (event.delta.stop_reason) ending = event.delta;
      counts = {
        ...counts,
        ...Object.fromEntries(Object.entries({ ...event.usage }).filter(([, n]) => n !== null)),
      };
    }
    if (event.type === 'message_stop') {
      const { stop_reason: stop = null, stop_details: details } = ending;
      const usage = toUsage(counts);
      if (stop === 'refusal')
        throw withUsage(
          filtered(endpoint, details?.type === 'refusal' ? details.explanation : undefined),
          usage,
        );
      if (stop === 'schema_enforcement_failed') throw withUsage(malformedCall(endpoint), usage);
      if (CUT_BY.includes(stop)) return yield { type: 'finish', end: 'length', toolCalls: [], usage };
      return yield {
        type: 'finish',
        end: 'done',
        toolCalls: callsOf(blocks),
        usage,
        replay: blocks.flatMap(toSlot),
      };
    }
  }
};

function* applyDelta(
  blocks: PartialBlock[],
  at: number,
  delta: Wire.BetaRawContentBlockDelta,
): Generator<ModelEvent> {
  const block = blocks[at];
  if (block?.type === 'text' && delta.type === 'text_delta') {
    block.text = (block.text ?? '') + delta.text;
    yield { type: 'text', delta: delta.text };
  } else if (block?.type === 'thinking' && delta.type === 'thinking_delta') {
    block.thinking = (block.thinking ?? '') + delta.thinking;
    yield { type: 'reasoning', delta: delta.thinking };
  } else if (block?.type === 'thinking' && delta.type === 'signature_delta') {
    block.signature = (block.signature ?? '') + delta.signature;
  } else if (block?.type === 'tool_use' && delta.type === 'input_json_delta') {
    block.json = (block.json ?? '') + delta.partial_json;
    yield {
      type: 'tool-call',
      index: callsOf(blocks.slice(0, at)).length,
      name: block.name,
      delta: delta.partial_json,
    };
  }
}

function callsOf(blocks: PartialBlock[]): ToolCall[] {
  return blocks.flatMap((block) =>
    block.type === 'tool_use'
      ? { id: block.id, name: block.name, arguments: block.json || JSON.stringify(block.input ?? {}) }
      : [],
  );
}

function toSlot(block: PartialBlock): Slot<Block>[] {
  if (block.type === 'text') return [{ text: block.text?.length ?? 0 }];
  if (block.type === 'tool_use') return [{ call: true }];
  return (block.type === 'thinking' && block.signature) || block.type === 'redacted_thinking'
    ? [{ thought: block }]
    : [];
}

function toUsage(counts: Counts): Usage | undefined {
  if (counts.input_tokens === undefined) return undefined;
  const cached = counts.cache_read_input_tokens ?? 0;
  const cacheWrite = counts.cache_creation_input_tokens ?? 0;
  return {
    input: (counts.input_tokens ?? 0) + cached + cacheWrite,
    output: counts.output_tokens ?? 0,
    cached,
    cacheWrite,
    reasoning: counts.output_tokens_details?.thinking_tokens,
  };
}

/** It sends no temperature, which this version of the API rejects. */
function toBody(request: ModelRequest, model: ModelInfo): Wire.MessageCreateParamsStreaming {
  const { effort, maxOutput = Math.min(model.maxOutput ?? OUTPUT.unknown, OUTPUT.most) } =
    request.options ?? {};
  const thinking = toThinking(model, effort, maxOutput);
  const tools = request.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    input_schema: { ...parameters, type: 'object' as const },
    // Without this, each argument comes only when it is whole, and a canvas would not fill in.
    eager_input_streaming: true,
  }));
  const graded = thinking?.type === 'adaptive' && effort;
  return {
    model: model.id,
    max_tokens: maxOutput,
    system: request.system || undefined,
    messages: toMessages(request.messages, Boolean(thinking)),
    tools: tools.length ? tools : undefined,
    stream: true,
    cache_control: { type: 'ephemeral' },
    thinking,
    output_config: graded ? { effort: effort as Wire.BetaOutputConfig['effort'] } : undefined,
    betas: thinking && [BINDING_BETA],
  };
}

function toThinking(
  model: ModelInfo,
  effort: string | undefined,
  maxOutput: number,
): Wire.BetaThinkingConfigParam | undefined {
  if (effort === 'none') return undefined;
  if (model.thinking === 'adaptive') return { type: 'adaptive', display: 'summarized', block_binding };
  const budget = model.thinking && effort ? BUDGETS[effort] : undefined;
  return budget && budget < maxOutput ? { type: 'enabled', budget_tokens: budget, block_binding } : undefined;
}

function toMessages(messages: ModelMessage[], withThoughts: boolean): Wire.BetaMessageParam[] {
  const turns: { role: 'user' | 'assistant'; content: Block[] }[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const content = toBlocks(message, withThoughts);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length) turns.push({ role, content });
  }
  // The results of calls must come first in their turn.
  const rank = ({ type }: Block): number => Number(type !== 'tool_result');
  for (const { content } of turns) content.sort((a, b) => rank(a) - rank(b));
  return turns;
}

function toBlocks(message: ModelMessage, withThoughts: boolean): Block[] {
  if (message.role === 'assistant') {
    return replyParts<Block>(message).flatMap((part): Block[] => {
      if ('thought' in part) return withThoughts ? [part.thought] : [];
      if ('text' in part) return [{ type: 'text', text: part.text }];
      return [
        { type: 'tool_use', id: part.call.id, name: part.call.name, input: JSON.parse(part.call.arguments) },
      ];
    });
  }
  const images: Wire.BetaImageBlockParam[] = (message.images ?? []).map((image) => ({
    type: 'image',
    source: {
      type: 'base64',
      media_type: image.mediaType as Wire.BetaBase64ImageSource['media_type'],
      data: toBase64(image.bytes),
    },
  }));
  const text: Wire.BetaTextBlockParam[] = message.text.trim() ? [{ type: 'text', text: message.text }] : [];
  if (message.role === 'user') return [...images, ...text];
  const result = { type: 'tool_result', tool_use_id: message.callId, is_error: message.failed } as const;
  if (!message.failed || !images.length) return [{ ...result, content: [...images, ...text] }];
  // A failed result may hold only text.
  const caption = `The failed call ${message.callId} also gave these images.`;
  return [{ ...result, content: text }, { type: 'text', text: caption }, ...images];
}

import type { IncomingHttpHeaders } from 'node:http';
import type { Protocol, Provider } from './providers';
import {
  framesOf,
  hasLoneSurrogate,
  nextCallId,
  sign,
  unknownField,
  usageOf,
  whole,
  type ChatRequest,
  type Json,
  type Script,
} from './script';

const FIELDS = 'model max_tokens system messages tools stream cache_control thinking output_config';

const ENDS = { length: 'max_tokens', filter: 'refusal' };

function check(request: ChatRequest, _provider: Provider, headers: IncomingHttpHeaders): string | undefined {
  const unknown = unknownField(request, FIELDS);
  if (unknown) return unknown;
  if (!request.max_tokens) return 'max_tokens: Field required';
  if (request.thinking?.budget_tokens >= request.max_tokens) return 'max_tokens must exceed budget_tokens';
  const drops = request.thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block';
  if (drops && !headers['anthropic-beta']?.includes('thinking-binding-controls-2026-08-01'))
    return 'Unknown field: block_binding';
  if (hasLoneSurrogate(request)) return 'The request body is not valid JSON: no low surrogate in string';
  if (request.messages.at(-1).role === 'assistant')
    return 'This model does not support assistant message prefill';
  const seen = new Set<string>();
  let open: string[] = [];
  for (const { content } of request.messages as { content: Json[] }[]) {
    const answers = content.slice(0, open.length).map((block) => block.tool_use_id);
    if (open.some((id) => !answers.includes(id))) break;
    open = [];
    if (!content.length) return 'A message must have content';
    if (content.at(-1).type === 'thinking')
      return 'The final block in an assistant message cannot be thinking';
    for (const block of content) {
      if (block.is_error && !block.content.length) return 'content cannot be empty if is_error is true';
      if (block.is_error && block.content.some(({ type }: Json) => type !== 'text'))
        return 'all content must be type text if is_error is true';
      if (block.type === 'text' && !block.text.trim()) return 'Text blocks must not be blank';
      if (block.type === 'tool_result' && !answers.includes(block.tool_use_id))
        return 'Unexpected tool_use_id';
      if (block.type === 'thinking' && block.signature !== sign(block.thinking)) return 'Invalid signature';
      if (block.type === 'thinking' && !drops) return 'The thinking block is bound to another conversation';
      if (block.type !== 'tool_use') continue;
      if (!/^[\w-]{1,64}$/.test(block.id) || seen.has(block.id))
        return 'tool_use ids must be valid and unique';
      seen.add(block.id);
      open.push(block.id);
    }
  }
  return open.length ? `tool_use ids were found without tool_result blocks: ${open}` : undefined;
}

function* frames(script: Script, request: ChatRequest) {
  let index = -1;
  const delta = (type: string, fields: object) => ({
    type: 'content_block_delta',
    index,
    delta: { type, ...fields },
  });
  function* block(content_block: object, deltas: () => object[]) {
    yield { type: 'content_block_start', index: ++index, content_block };
    yield* deltas();
    yield { type: 'content_block_stop', index };
  }

  const { input = 0, output = 0, cached = 0, cacheWrite = 0, reasoning } = usageOf(script, request) ?? {};
  yield {
    type: 'message_start',
    message: {
      usage: {
        input_tokens: input - cached - cacheWrite,
        cache_creation_input_tokens: cacheWrite,
        cache_read_input_tokens: cached,
        output_tokens: 1,
      },
    },
  };
  yield { type: 'ping' };
  if (script.reasoning) {
    yield* block({ type: 'thinking', thinking: '', signature: '' }, () => [
      ...framesOf(script.reasoning, (thinking) => delta('thinking_delta', { thinking })),
      delta('signature_delta', { signature: sign(whole(script.reasoning)) }),
    ]);
  }
  if (script.text)
    yield* block({ type: 'text', text: '' }, () =>
      framesOf(script.text, (text) => delta('text_delta', { text })),
    );
  for (const { name, arguments: args, id = `toolu_${nextCallId()}` } of script.toolCalls ?? []) {
    const eager = request.tools?.find((tool) => tool.name === name)?.eager_input_streaming;
    yield* block({ type: 'tool_use', id, name, input: {} }, () =>
      framesOf(eager ? args : [whole(args)], (partial_json) => delta('input_json_delta', { partial_json })),
    );
  }
  if (script.end === 'error')
    yield { type: 'error', error: { type: 'api_error', message: 'The model crashed.' } };
  if (script.end === 'error' || script.end === 'drop') return;
  yield {
    type: 'message_delta',
    delta: {
      stop_reason: script.end ? ENDS[script.end] : script.toolCalls?.length ? 'tool_use' : 'end_turn',
    },
    usage: {
      input_tokens: null,
      output_tokens: output,
      output_tokens_details: { thinking_tokens: reasoning },
    },
  };
  yield { type: 'message_stop' };
}

export const anthropic: Protocol = { path: '/v1/messages', check, frames };

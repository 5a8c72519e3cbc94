import type { Protocol } from './providers';
import {
  framesOf,
  nextCallId,
  sign,
  unknownField,
  usageOf,
  whole,
  type ChatRequest,
  type Json,
  type Script,
} from './script';

const FIELDS = 'model instructions input tools stream store include reasoning temperature max_output_tokens';

function check(request: ChatRequest): string | undefined {
  const unknown = unknownField(request, FIELDS);
  if (unknown) return unknown;
  if (request.store !== false) return 'The conversation would be stored';
  if (request.max_output_tokens < 16) return 'max_output_tokens must be at least 16';
  if (request.reasoning && request.reasoning.effort !== 'none' && 'temperature' in request)
    return 'temperature is not supported with reasoning';
  if (request.tools?.some((tool) => !tool.name || !('strict' in tool))) return 'Tools must be flat';
  const open = new Set<string>();
  for (const [at, item] of (request.input as Json[]).entries()) {
    if (item.type === 'reasoning') {
      if (item.encrypted_content !== sign(item.id)) return 'The encrypted content could not be verified';
      if (!request.input[at + 1]?.id) return 'A reasoning item lacks its required following item';
    }
    if (item.type === 'message' && item.id && !item.phase) return 'The phase of a message was lost';
    if (item.type === 'function_call' && item.status !== 'completed') return 'The status of a call was lost';
    if (item.type === 'function_call') open.add(item.call_id);
    if (item.type === 'function_call_output' && !open.delete(item.call_id))
      return 'An output answers no call';
  }
  return open.size ? `No tool output found for function call ${[...open]}` : undefined;
}

function* frames(script: Script, request: ChatRequest) {
  let output_index = -1;
  const event = (type: string, fields: object = {}) => ({
    type: `response.${type}`,
    output_index,
    ...fields,
  });
  function* item(added: object, deltas: () => object[], done: object) {
    output_index++;
    yield event('output_item.added', { item: added });
    yield* deltas();
    yield event('output_item.done', { item: { ...added, ...done } });
  }

  yield event('created', { response: {} });
  if (script.reasoning) {
    const id = `rs_${nextCallId()}`;
    yield* item(
      { type: 'reasoning', id, summary: [], encrypted_content: 'partial' },
      () => [
        event('reasoning_summary_part.added'),
        ...framesOf(script.reasoning, (delta) => event('reasoning_summary_text.delta', { delta })),
      ],
      { encrypted_content: sign(id), summary: [{ type: 'summary_text', text: whole(script.reasoning) }] },
    );
  }
  if (script.text) {
    yield* item(
      { type: 'message', id: `msg_${nextCallId()}`, role: 'assistant', content: [] },
      () => framesOf(script.text, (delta) => event('output_text.delta', { delta })),
      {
        status: 'completed',
        phase: script.toolCalls ? 'commentary' : 'final_answer',
        content: [{ type: 'output_text', text: whole(script.text) }],
      },
    );
  }
  for (const { name, arguments: args, id = `call_${nextCallId()}` } of script.toolCalls ?? []) {
    yield* item(
      { type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: '' },
      () => framesOf(args, (delta) => event('function_call_arguments.delta', { delta })),
      { arguments: whole(args) },
    );
  }
  const counts = usageOf(script, request);
  const usage = counts && {
    input_tokens: counts.input,
    output_tokens: counts.output,
    input_tokens_details: { cached_tokens: counts.cached, cache_write_tokens: counts.cacheWrite },
    output_tokens_details: { reasoning_tokens: counts.reasoning },
  };
  if (script.end === 'error')
    yield event('failed', { response: { error: { code: 'server_error', message: 'The model crashed.' } } });
  if (script.end === 'length')
    yield event('incomplete', { response: { usage, incomplete_details: { reason: 'max_output_tokens' } } });
  if (script.end === 'filter')
    yield event('incomplete', { response: { usage, incomplete_details: { reason: 'content_filter' } } });
  if (!script.end) yield event('completed', { response: { usage } });
}

export const responses: Protocol = { path: '/responses', check, frames };

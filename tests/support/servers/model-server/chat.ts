import type { Protocol, Provider } from './providers';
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

const FIELDS = 'model messages tools stream temperature top_p';

function parses(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

function check(request: ChatRequest, provider: Provider): string | undefined {
  const unknown = unknownField(request, `${FIELDS} ${provider.fields}`);
  if (unknown) return unknown;
  if (request.tools?.length === 0) return 'tools must not be empty';
  if (request.tools?.some((tool) => !/^[\w-]{1,64}$/.test(tool.function.name))) return 'Invalid tool name';
  if (provider.noPrefill && request.messages.at(-1).role === 'assistant')
    return 'Expected last role User or Tool';
  const open = new Set<string>();
  for (const [at, message] of request.messages.entries()) {
    const { role, content, tool_calls: calls = [] } = message;
    if (!['user', 'assistant', 'tool', at === 0 && 'system'].includes(role)) return `Unexpected role ${role}`;
    if (/\p{Surrogate}/u.test(content)) return 'Invalid Unicode';
    if (role === 'tool' && !open.delete(message.tool_call_id)) return 'A tool message answers no call';
    if (role === 'tool' && typeof content !== 'string') return 'A tool message must be text';
    if (role !== 'tool' && open.size) break;
    if (role === 'assistant' && !content?.length && !calls.length) return 'Empty assistant message';
    for (const call of calls) {
      if (!(provider.callId ?? /^.{1,40}$/).test(call.id)) return `Invalid tool call id ${call.id}`;
      if (!parses(call.function.arguments)) return 'Invalid tool call arguments';
      open.add(call.id);
    }
    const fault =
      unknownField(message, `role content tool_calls tool_call_id ${provider.messageFields ?? ''}`) ??
      provider.checkMessage?.(message, request.messages[at - 1]);
    if (fault) return fault;
  }
  return open.size ? `Tool calls were not answered: ${[...open]}` : undefined;
}

const chunk = (delta: object, finish: string | null = null) => ({
  id: 'chatcmpl-1',
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason: finish }],
});

function* reasoningFrames({ reasoning }: Script, { reasoningAs = 'reasoning_content' }: Provider) {
  const detail = { type: 'reasoning.text', index: 0 };
  yield* framesOf(reasoning, (text) => {
    if (reasoningAs === 'parts')
      return chunk({ content: [{ type: 'thinking', thinking: [{ type: 'text', text }] }] });
    if (reasoningAs === 'details')
      return chunk({ reasoning: text, reasoning_details: [{ ...detail, text }] });
    return chunk(reasoningAs === 'hidden' ? {} : { [reasoningAs]: text });
  });
  if (reasoning && reasoningAs === 'details') {
    yield chunk({ reasoning_details: [{ ...detail, signature: sign(whole(reasoning)) }] });
  }
}

function* callFrames({ toolCalls = [] }: Script, { callsAs }: Provider) {
  const delta = (call: Json) => chunk({ tool_calls: [call] });
  for (const [index, { name, arguments: args, id = nextCallId() }] of toolCalls.entries()) {
    const complete = { id, type: 'function', function: { name, arguments: whole(args) } };
    if (callsAs === 'signed') {
      yield delta({
        ...complete,
        extra_content: index ? undefined : { google: { thought_signature: sign(id) } },
      });
    } else if (callsAs === 'index-zero') yield delta({ ...complete, index: 0 });
    else {
      yield delta({ index, id, type: 'function', function: { name, arguments: '' } });
      const fragments: Json[] = framesOf(args, (piece) => delta({ index, function: { arguments: piece } }));
      if (callsAs === 'slipping' && fragments.length) fragments.at(-1).choices[0].delta.tool_calls[0].index++;
      yield* fragments;
    }
  }
}

function* frames(script: Script, request: ChatRequest, provider: Provider) {
  yield chunk({ role: 'assistant', content: '' });
  yield* reasoningFrames(script, provider);
  yield* framesOf(script.text, (content) => chunk({ content }));
  yield* callFrames(script, provider);
  if (script.end === 'drop') return;
  if (script.end === 'error') {
    yield provider.streamError ?? { ...chunk({}, 'error'), error: { message: 'The model crashed.' } };
    return;
  }
  yield chunk(
    {},
    (script.end === 'filter' ? 'content_filter' : script.end) ??
      (script.toolCalls?.length && provider.callsAs !== 'signed' ? 'tool_calls' : 'stop'),
  );
  const counts = usageOf(script, request);
  if (counts && (request.stream_options?.include_usage || !provider.fields?.includes('stream_options'))) {
    const usage = {
      prompt_tokens: counts.input,
      completion_tokens: counts.output,
      total_tokens: counts.input + counts.output,
      prompt_tokens_details: { cached_tokens: counts.cached, cache_write_tokens: counts.cacheWrite },
      completion_tokens_details: { reasoning_tokens: counts.reasoning },
      cost: counts.cost,
    };
    yield { choices: [], ...(provider.usageAs?.(usage) ?? { usage }) };
  }
  yield '[DONE]';
}

export const chat: Protocol = { path: '/chat/completions', check, frames };

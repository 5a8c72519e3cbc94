import type { ModelOptions } from '$lib/domain/models';
import { imageUrl, type ModelImage, type ModelMessage, type ModelRequest } from '../../model';
import type { Dialect } from '../../presets';
import type { ChatReplay } from './wire';

type Json = Record<string, unknown>;
type Assistant = Extract<ModelMessage, { role: 'assistant' }>;

/** What Gemini takes in place of a signature on a call that another model made. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } };

/** Fields left undefined are not sent. */
export function chatBody(request: ModelRequest, model: string, dialect: Dialect = {}): Json {
  const { tools, options = {} } = request;
  return {
    model,
    messages: toMessages(request, dialect),
    tools: tools.length
      ? tools.map(({ name, description, parameters }) => ({
          type: 'function',
          function: { name, description, parameters },
        }))
      : undefined,
    stream: true,
    stream_options: dialect.noStreamOptions ? undefined : { include_usage: true },
    temperature: options.temperature,
    top_p: options.topP,
    [dialect.completionCap ? 'max_completion_tokens' : 'max_tokens']: options.maxOutput,
    cache_control: dialect.router && model.includes('anthropic/') ? { type: 'ephemeral' } : undefined,
    ...effortFields(options, dialect),
  };
}

function effortFields({ effort }: ModelOptions, dialect: Dialect): Json {
  if (!effort) return {};
  if (dialect.router) return { reasoning: { effort } };
  if (dialect.alwaysReasoning && effort === 'none') return { thinking: { type: 'disabled' } };
  return { reasoning_effort: effort };
}

function toMessages({ system, messages }: ModelRequest, dialect: Dialect): Json[] {
  const sent: Json[] = system ? [{ role: 'system', content: system }] : [];
  let said: string[] = [];
  let shown: ModelImage[] = [];

  // Many chat templates demand that roles alternate, so neighbouring user messages go as one.
  function flushUser(): void {
    if (!said.length && !shown.length) return;
    if (dialect.replyAfterTools && sent.at(-1)?.role === 'tool')
      sent.push({ role: 'assistant', content: 'Noted.' });
    const text = said.join('\n\n') || 'Here are the images.';
    const images = shown.map((image) => ({ type: 'image_url', image_url: { url: imageUrl(image) } }));
    sent.push({ role: 'user', content: images.length ? [{ type: 'text', text }, ...images] : text });
    said = [];
    shown = [];
  }

  for (const message of messages) {
    if (message.role === 'assistant') {
      flushUser();
      sent.push(toAssistant(message, dialect));
      continue;
    }
    // A tool message holds text only, so its images follow all the results, in a user message.
    shown.push(...(message.images ?? []));
    if (message.role === 'user') said.push(message.text);
    else sent.push({ role: 'tool', tool_call_id: message.callId, content: message.text });
  }
  flushUser();
  return sent;
}

function toAssistant({ text, reasoning, toolCalls = [], replay }: Assistant, dialect: Dialect): Json {
  const { field, details, extras } = (replay ?? {}) as ChatReplay;
  const message: Json = { role: 'assistant', content: text };
  if (toolCalls.length) {
    message.tool_calls = toolCalls.map((call, at) => ({
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: call.arguments },
      extra_content: extras?.[at] ?? (dialect.signedCalls && at === 0 ? UNSIGNED : undefined),
    }));
  }
  if (dialect.alwaysReasoning) message.reasoning_content = reasoning ?? '';
  else if (details) message.reasoning_details = details;
  else if (reasoning && field === 'thinking') {
    const thought = { type: 'thinking', thinking: [{ type: 'text', text: reasoning }] };
    message.content = text ? [thought, { type: 'text', text }] : [thought];
  } else if (reasoning && field) message[field] = reasoning;
  return message;
}

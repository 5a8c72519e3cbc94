import type { Usage } from '$lib/domain/models';
import type { Endpoint } from '../../http/endpoint';
import { withUsage, cutShort, filtered, malformedCall, refused } from '../../http/failures';
import type { ModelError, ModelEvent } from '../../model';
import { reportedCost } from '../../usage';
import { ThinkTags } from './think-tags';
import { ToolCalls } from './tool-calls';
import {
  DONE,
  type ChatReplay,
  type Chunk,
  type Delta,
  type ReasoningDetail,
  type ReasoningField,
  type WireUsage,
} from './wire';

const REASONING_FIELDS = ['reasoning_content', 'reasoning', 'reasoning_text'] as const;
/** Gateways pass on each provider's own word for why a reply ended. Any other word is a normal end. */
const ENDS = {
  length: /length|max_(output_)?tokens|context_window/i,
  badCall: /malformed_function_call|unexpected_tool_call/i,
  filtered: /content_filter|safety|recitation|prohibited|blocklist|sensitive|refusal/i,
  failed: /error|abort|insufficient_system_resource/i,
};

/** Turns the chunks of one Chat Completions reply into events. */
export async function* readReply(
  chunks: AsyncIterable<Chunk>,
  endpoint: Endpoint,
): AsyncGenerator<ModelEvent> {
  const tags = new ThinkTags();
  const calls = new ToolCalls();
  const details: ReasoningDetail[] = [];
  let field: ReasoningField | undefined;
  let finish: string | undefined;
  let native = '';
  let usage: Usage | undefined;
  let spoke = false;

  function* reason(source: ReasoningField, delta: string | null | undefined): Generator<ModelEvent> {
    if (!delta || typeof delta !== 'string') return;
    field = source;
    tags.disable();
    yield { type: 'reasoning', delta };
  }

  function* read(delta: Delta): Generator<ModelEvent> {
    const source = REASONING_FIELDS.find((name) => delta[name]) ?? 'reasoning';
    yield* reason(source, delta[source]);
    for (const detail of delta.reasoning_details ?? []) addDetail(details, detail);
    const content = delta.content || delta.refusal || [];
    for (const part of typeof content === 'string' ? [{ text: content }] : content) {
      yield* reason('thinking', part.thinking?.map(({ text }) => text).join(''));
      if (part.text) yield* tags.push(part.text);
      spoke ||= Boolean(part.text?.trim());
    }
    for (const call of delta.tool_calls ?? []) yield* calls.push(call);
    if (delta.function_call && !delta.tool_calls?.length)
      yield* calls.push({ function: delta.function_call });
    calls.sign(delta.extra_content);
  }

  const answered = (): boolean => spoke || calls.calls.length > 0;

  for await (const chunk of chunks) {
    const choice = chunk.choices?.[0];
    const error = chunk.error ?? chunk.x_groq?.error ?? choice?.error;
    if (error) throw refused(endpoint, { body: error });
    // Some gateways end a stream with a copy of the whole message.
    yield* read(choice?.delta ?? (answered() ? undefined : choice?.message) ?? {});
    finish = choice?.finish_reason || finish;
    // A gateway also sends DONE when its own connection to the model was lost. Usage comes only with a true end.
    if (chunk === DONE && calls.areWhole(usage !== undefined)) finish ??= 'stop';
    native = choice?.native_finish_reason || native;
    usage = toUsage(chunk.usage ?? chunk.x_groq?.usage ?? choice?.usage ?? {}) ?? usage;
  }
  yield* tags.end();
  if (!finish) throw cutShort(endpoint);
  const failure = failureOf(finish, native, answered(), endpoint);
  if (failure) throw withUsage(failure, usage);

  const cut = ENDS.length.test(finish);
  const replay: ChatReplay = { field, details: details.length ? details : undefined, extras: calls.extras };
  yield {
    type: 'finish',
    end: cut ? 'length' : 'done',
    toolCalls: cut ? [] : calls.calls,
    usage,
    replay: Object.values(replay).some(Boolean) ? replay : undefined,
  };
}

function failureOf(
  finish: string,
  native: string,
  answered: boolean,
  endpoint: Endpoint,
): ModelError | undefined {
  const both = `${finish} ${native}`;
  if (ENDS.badCall.test(both)) return malformedCall(endpoint);
  if (ENDS.filtered.test(finish)) return filtered(endpoint);
  const failed = ENDS.failed.test(finish) || (!answered && /malformed_response/i.test(both));
  return failed ? refused(endpoint, { body: native || finish }) : undefined;
}

/** The text of one signed block arrives in pieces, and its signature holds only for the whole. */
function addDetail(details: ReasoningDetail[], piece: ReasoningDetail): void {
  const last = details.at(-1);
  const key = piece.type === 'reasoning.text' ? 'text' : piece.type === 'reasoning.summary' && 'summary';
  if (!key || !last || last.type !== piece.type || last.index !== piece.index)
    return void details.push({ ...piece });
  const given = Object.fromEntries(Object.entries(piece).filter(([, value]) => value));
  Object.assign(last, given, { [key]: (last[key] ?? '') + (piece[key] ?? '') });
}

function toUsage(usage: WireUsage): Usage | undefined {
  const input = usage.prompt_tokens;
  if (!input) return undefined;
  return {
    input,
    // Gemini and xAI count reasoning in the total only.
    output: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - input),
    cached:
      usage.prompt_tokens_details?.cached_tokens ??
      usage.prompt_cache_hit_tokens ??
      usage.num_cached_tokens ??
      usage.cached_tokens,
    cacheWrite: usage.prompt_tokens_details?.cache_write_tokens,
    reasoning: usage.completion_tokens_details?.reasoning_tokens,
    cost: reportedCost(usage),
  };
}

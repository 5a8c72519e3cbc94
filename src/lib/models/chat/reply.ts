import type { Usage } from '$lib/domain/models';
import type { Endpoint } from '../endpoint';
import { cutShort, filtered, refused } from '../failures';
import type { ModelEvent } from '../model';
import { reportedCost } from '../usage';
import { ThinkTags } from './think-tags';
import { ToolCalls } from './tool-calls';
import type { ChatReplay, Chunk, Delta, ReasoningDetail, ReasoningField, WireUsage } from './wire';

/** Turns the chunks of one Chat Completions reply into events. */
export async function* readReply(
  chunks: AsyncIterable<Chunk> | Iterable<Chunk>,
  endpoint: Endpoint,
): AsyncGenerator<ModelEvent> {
  const tags = new ThinkTags();
  const calls = new ToolCalls();
  const details: ReasoningDetail[] = [];
  let field: ReasoningField | undefined;
  let finish: string | undefined;
  let usage: WireUsage | undefined;

  function* reason(source: ReasoningField, delta: string | null | undefined): Generator<ModelEvent> {
    if (!delta) return;
    field = source;
    tags.disable();
    yield { type: 'reasoning', delta };
  }

  function* read(delta: Delta): Generator<ModelEvent> {
    const source = delta.reasoning_content ? 'reasoning_content' : 'reasoning';
    yield* reason(source, delta[source]);
    for (const detail of delta.reasoning_details ?? []) addDetail(details, detail);
    const content = delta.content || delta.refusal || [];
    for (const part of typeof content === 'string' ? [{ text: content }] : content) {
      yield* reason('thinking', part.thinking?.map(({ text }) => text).join(''));
      if (part.text) yield* tags.push(part.text);
    }
    for (const call of delta.tool_calls ?? []) yield* calls.push(call);
    calls.sign(delta.extra_content);
  }

  for await (const chunk of chunks) {
    const choice = chunk.choices?.[0];
    const error = chunk.error ?? chunk.x_groq?.error;
    if (error || choice?.finish_reason === 'error') throw refused(endpoint, { body: error });
    yield* read(choice?.delta ?? choice?.message ?? {});
    finish = choice?.finish_reason || finish;
    usage = chunk.usage ?? chunk.x_groq?.usage ?? usage;
  }
  yield* tags.end();
  if (!finish) throw cutShort(endpoint);
  if (finish === 'content_filter') throw filtered(endpoint);

  const cut = finish === 'length' || finish === 'model_length';
  const replay: ChatReplay = { field, details: details.length ? details : undefined, extras: calls.extras };
  yield {
    type: 'finish',
    end: cut ? 'length' : 'done',
    toolCalls: cut ? [] : calls.calls,
    usage: usage && toUsage(usage),
    replay: Object.values(replay).some(Boolean) ? replay : undefined,
  };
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
    cached: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens,
    cacheWrite: usage.prompt_tokens_details?.cache_write_tokens,
    reasoning: usage.completion_tokens_details?.reasoning_tokens,
    cost: reportedCost(usage),
  };
}

import type { ModelInfo, Price } from '$lib/domain/models';

interface Support {
  supported?: boolean;
}

/** A row of `/models`. Each provider fills in a few of these fields, and their names do not collide. */
export interface ModelRow {
  id: string;
  name?: string;
  display_name?: string;
  owned_by?: string;
  active?: boolean;
  lifecycle?: string;
  context_length?: number;
  context_window?: number;
  max_context_length?: number;
  max_model_len?: number;
  max_input_tokens?: number;
  max_tokens?: number;
  max_output_tokens?: number;
  max_completion_tokens?: number;
  top_provider?: { max_completion_tokens?: number };
  input_modalities?: string[];
  architecture?: { input_modalities?: string[]; output_modalities?: string[] };
  supported_parameters?: string[];
  pricing?: Record<string, string | undefined>;
  prompt_text_token_price?: number;
  completion_text_token_price?: number;
  reasoning?: { supported_efforts?: string[] };
  effort?: { supported_levels?: string[] };
  capabilities?: {
    completion_chat?: boolean;
    function_calling?: boolean;
    vision?: boolean;
    image_input?: Support;
    effort?: Record<string, Support | undefined>;
    thinking?: { types?: { adaptive?: Support; enabled?: Support } };
  } | null;
}

const NOT_FOR_CHAT =
  /embed|rerank|whisper|tts|transcribe|moderation|dall-e|imagen|gpt-image|imagine|sora|veo-|realtime|-audio|-ocr|^(davinci|babbage)-/i;
const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

export function isForChat(row: ModelRow): boolean {
  const retired = row.active === false || row.lifecycle === 'retired';
  const writes = row.capabilities?.completion_chat ?? row.architecture?.output_modalities?.includes('text');
  return typeof row.id === 'string' && !retired && (writes ?? !NOT_FOR_CHAT.test(row.id));
}

export function positiveNumber(value: unknown): number | undefined {
  return typeof value === 'number' && value > 0 ? value : undefined;
}

export function modelInfoOf(row: ModelRow): ModelInfo {
  const { capabilities: can } = row;
  const types = can?.thinking?.types;
  const thinking = types?.adaptive?.supported ? 'adaptive' : types?.enabled?.supported ? 'budget' : undefined;
  const named = row.reasoning?.supported_efforts ?? row.effort?.supported_levels;
  const efforts = EFFORTS.filter((level) => named?.includes(level) ?? can?.effort?.[level]?.supported);
  const name = row.display_name ?? row.name;
  return {
    id: row.id,
    name: typeof name === 'string' && name !== row.id ? name : undefined,
    contextWindow: positiveNumber(
      row.context_length ??
        row.context_window ??
        row.max_context_length ??
        row.max_model_len ??
        row.max_input_tokens,
    ),
    maxOutput: positiveNumber(
      row.max_output_tokens ??
        row.max_completion_tokens ??
        row.top_provider?.max_completion_tokens ??
        row.max_tokens,
    ),
    price: listedPrice(row),
    vision:
      (row.input_modalities ?? row.architecture?.input_modalities)?.includes('image') ??
      can?.vision ??
      can?.image_input?.supported,
    tools: row.supported_parameters?.includes('tools') ?? can?.function_calling,
    temperature: row.supported_parameters?.includes('temperature'),
    efforts: thinking === 'budget' ? ['low', 'medium', 'high'] : efforts.length ? efforts : undefined,
    thinking,
  };
}

function listedPrice({
  pricing,
  prompt_text_token_price: prompt,
  completion_text_token_price: completion,
}: ModelRow): Price | undefined {
  if (prompt && completion) return { input: prompt / 10_000, output: completion / 10_000 };
  // OpenRouter quotes dollars per token, and -1 where the price depends on the route.
  const perMillion = (field: string): number | undefined => {
    const dollars = Number(pricing?.[field] ?? NaN);
    return dollars >= 0 ? Number((dollars * 1e6).toPrecision(8)) : undefined;
  };
  const [input, output] = [perMillion('prompt'), perMillion('completion')];
  if (input === undefined || output === undefined) return undefined;
  return {
    input,
    output,
    cachedInput: perMillion('input_cache_read'),
    cacheWrite: perMillion('input_cache_write'),
  };
}

// Chat Completions as servers really speak it: the SDK's types describe only OpenAI's own form.
import type { ReportedCost } from '../../usage';

export type ReasoningField = 'reasoning' | 'reasoning_content' | 'reasoning_text' | 'thinking';

export interface ReasoningDetail {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
}

/** What a reply must carry when it is sent back. */
export interface ChatReplay {
  /** Where the reasoning arrived, which is where the server takes it back. */
  field?: ReasoningField;
  /** OpenRouter's signed reasoning. */
  details?: ReasoningDetail[];
  /** Gemini's thought signature for each call, in order. */
  extras?: unknown[];
}

export interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | object | null };
  extra_content?: unknown;
}

export interface ContentPart {
  text?: string;
  thinking?: { text?: string }[];
}

export interface Delta {
  content?: string | ContentPart[] | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_text?: string | null;
  reasoning_details?: ReasoningDetail[] | null;
  tool_calls?: CallDelta[] | null;
  /** The form before `tool_calls`. */
  function_call?: CallDelta['function'] | null;
  extra_content?: unknown;
}

export interface WireUsage extends ReportedCost {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
  completion_tokens_details?: { reasoning_tokens?: number } | null;
  prompt_cache_hit_tokens?: number;
  cached_tokens?: number;
  num_cached_tokens?: number;
}

interface Choice {
  delta?: Delta | null;
  /** Stands in for `delta` when a server ignores `stream`. */
  message?: Delta;
  finish_reason?: string | null;
  /** From OpenRouter: the word of the provider behind it. */
  native_finish_reason?: string | null;
  usage?: WireUsage | null;
  error?: unknown;
}

export interface Chunk {
  choices?: Choice[] | null;
  usage?: WireUsage | null;
  error?: unknown;
  x_groq?: { usage?: WireUsage; error?: unknown };
}

/** Stands for `[DONE]`, with which the server says that the reply is complete. */
export const DONE: Chunk = {};

/** Works out a call's tokens and cost, from the server's report or by estimate. */
import { BYTES_PER_TOKEN, type Price, type Usage } from '$lib/domain/models';
import type { ModelRequest } from './model';

const TICKS_PER_DOLLAR = 1e10;

/** OpenRouter gives dollars, and xAI ticks. */
export interface ReportedCost {
  cost?: unknown;
  cost_in_usd_ticks?: number;
  /** The user's own key paid the provider behind OpenRouter, so `cost` is only OpenRouter's fee. */
  is_byok?: boolean;
  cost_details?: Record<string, number | null | undefined> | null;
}

export function reportedCost(report: ReportedCost): number | undefined {
  const { cost, cost_in_usd_ticks: ticks, is_byok: ownKey, cost_details: details } = report;
  if (typeof cost !== 'number' || cost < 0)
    return typeof ticks === 'number' ? ticks / TICKS_PER_DOLLAR : undefined;
  if (!ownKey) return cost;
  const inParts =
    (details?.upstream_inference_prompt_cost ?? 0) + (details?.upstream_inference_completions_cost ?? 0);
  const upstream = details?.upstream_inference_cost ?? inParts;
  return upstream ? cost + upstream : undefined;
}

/** Estimates the usage of a reply of `written` characters that reported none, as when it was stopped or cut off. */
export function estimatedUsage(
  { system, tools, messages }: ModelRequest,
  written: number,
  price: Price | undefined,
): Usage {
  let read = system.length + JSON.stringify(tools).length;
  for (const message of messages) {
    read += message.text.length;
    if (message.role === 'assistant')
      for (const call of message.toolCalls ?? []) read += call.arguments.length;
  }
  const input = Math.ceil(read / BYTES_PER_TOKEN);
  return priced({ input, output: Math.ceil(written / BYTES_PER_TOKEN), estimated: true }, price);
}

export function priced(usage: Usage, price: Price | undefined): Usage {
  if (usage.cost !== undefined || !price) return usage;
  const { input, output, cached = 0, cacheWrite = 0 } = usage;
  const rates = price.tiers?.findLast(({ above }) => input > above) ?? price;
  const perMillion =
    Math.max(0, input - cached - cacheWrite) * rates.input +
    cached * (rates.cachedInput ?? rates.input) +
    cacheWrite * (rates.cacheWrite ?? rates.input) +
    output * rates.output;
  return { ...usage, cost: perMillion / 1e6 };
}

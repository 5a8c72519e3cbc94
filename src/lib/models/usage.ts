/** What a call used and cost, where the server does not say so plainly. */
import { BYTES_PER_TOKEN, type Price, type Usage } from '$lib/domain/models';
import type { ModelRequest } from './model';

const TICKS_PER_DOLLAR = 1e10;

/** OpenRouter gives dollars, and xAI ticks. */
export interface ReportedCost {
  cost?: number;
  cost_in_usd_ticks?: number;
}

export function reportedCost({ cost, cost_in_usd_ticks: ticks }: ReportedCost): number | undefined {
  return cost ?? (ticks && ticks / TICKS_PER_DOLLAR);
}

/** For a reply of `written` characters that reported nothing, as when it was stopped or cut. */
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
  const perMillion =
    (input - cached - cacheWrite) * price.input +
    cached * (price.cachedInput ?? price.input) +
    cacheWrite * (price.cacheWrite ?? price.input) +
    output * price.output;
  return { ...usage, cost: perMillion / 1e6 };
}

import type { Usage } from './models';

/** A ceiling on dollars, and on the tokens of calls whose price is unknown. */
export interface SpendingLimit {
  cost?: number;
  tokens?: number;
}

/** What counts toward a limit. */
export type Spent = Required<SpendingLimit>;

export const NOTHING_SPENT: Spent = { cost: 0, tokens: 0 };

/** A limit in dollars alone must still stop a model without a price. */
const TOKENS_PER_DOLLAR = 200_000;

export function addSpent({ cost, tokens }: Spent, usage: Usage): Spent {
  return usage.cost === undefined
    ? { cost, tokens: tokens + usage.input + usage.output }
    : { cost: cost + usage.cost, tokens };
}

export function tokenLimitOf({ cost, tokens }: SpendingLimit): number | undefined {
  return tokens ?? (cost && Math.round(cost * TOKENS_PER_DOLLAR));
}

/** The limit in words, if what was spent since `from` has reached it. */
export function limitReached(
  limit: SpendingLimit = {},
  spent: Spent,
  from = NOTHING_SPENT,
): string | undefined {
  const tokens = tokenLimitOf(limit);
  if (limit.cost && spent.cost - from.cost >= limit.cost) return formatCost(limit.cost);
  if (tokens && spent.tokens - from.tokens >= tokens) return `${tokens.toLocaleString('en')} tokens`;
  return undefined;
}

/** It has a cost if any of the calls has one, and is estimated if any is. */
export function totalOf(usages: readonly Usage[]): Usage {
  const sum = (field: Exclude<keyof Usage, 'estimated'>): number =>
    usages.reduce((total, usage) => total + (usage[field] ?? 0), 0);
  return {
    input: sum('input'),
    output: sum('output'),
    cached: sum('cached'),
    reasoning: sum('reasoning'),
    cost: usages.some(({ cost }) => cost !== undefined) ? sum('cost') : undefined,
    estimated: usages.some(({ estimated }) => estimated),
  };
}

/** "$1.20", "$0.004", "<$0.0001" */
export function formatCost(dollars: number): string {
  if (dollars > 0 && dollars < 0.0001) return '<$0.0001';
  return dollars.toLocaleString('en', {
    style: 'currency',
    currency: 'USD',
    maximumFractionDigits: dollars < 0.1 ? 4 : 2,
  });
}

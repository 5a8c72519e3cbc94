import type { Usage } from './models';

/** A ceiling on dollars, and on the tokens of calls whose price is unknown. */
export interface SpendingLimit {
  cost?: number;
  tokens?: number;
}

/** What counts toward a limit. */
export interface Spent extends Required<SpendingLimit> {
  /** Those of the tokens that local models used, at no cost. */
  localTokens?: number;
}

/** What had been spent when the user agreed to go past a limit. It holds for that limit and no other. */
export interface LimitConsent extends Spent {
  limit?: SpendingLimit;
}

export const NOTHING_SPENT: Spent = { cost: 0, tokens: 0 };

/** Converts a limit in dollars to tokens, so that it also stops a model whose price is unknown. */
const TOKENS_PER_DOLLAR = 200_000;

export function addSpent(spent: Spent, { cost, input, output, local }: Usage): Spent {
  if (cost !== undefined) return { ...spent, cost: spent.cost + cost };
  const tokens = input + output;
  return {
    ...spent,
    tokens: spent.tokens + tokens,
    localTokens: (spent.localTokens ?? 0) + (local ? tokens : 0),
  };
}

export function tokenLimitOf({ cost, tokens }: SpendingLimit): number | undefined {
  return tokens ?? (cost && Math.round(cost * TOKENS_PER_DOLLAR));
}

export interface ReachedAmount {
  /** The limit in words. */
  amount: string;
  /** Only a limit that was given in tokens stops a model that costs nothing. */
  stopsLocal: boolean;
}

/** The limit's amount in tokens or dollars, if spending since the user last agreed to go on has reached it. */
export function limitReached(
  limit: SpendingLimit = {},
  spent: Spent,
  consent?: LimitConsent,
): ReachedAmount | undefined {
  const holds = consent?.limit && consent.limit.cost === limit.cost && consent.limit.tokens === limit.tokens;
  const from = holds ? consent : NOTHING_SPENT;
  const since = (field: keyof Spent): number => (spent[field] ?? 0) - (from[field] ?? 0);
  const tokens = tokenLimitOf(limit);
  const stopsLocal = limit.tokens !== undefined;
  if (tokens && since('tokens') - (stopsLocal ? 0 : since('localTokens')) >= tokens)
    return { amount: `${tokens.toLocaleString('en')} tokens`, stopsLocal };
  if (limit.cost && since('cost') >= limit.cost) return { amount: formatCost(limit.cost), stopsLocal: false };
  return undefined;
}

/** Adds up the usage of several calls. The total has a cost if any call has one, and is estimated if any call is. */
export function totalUsage(usages: readonly Usage[]): Usage {
  const sum = (field: Exclude<keyof Usage, 'estimated' | 'local'>): number =>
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

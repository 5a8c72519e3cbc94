import { delay } from '$lib/domain/async';
import { ModelError } from '$lib/models/model';
import type { Run } from './run';

const RETRY_DELAYS_MS = [2000, 6000, 15_000];
const LONGEST_RETRY_MS = 90_000;

/** Waits out a rate limit or an overload, with a countdown. Any other error, or one too many, is thrown again. */
export async function waitToRetry(run: Run, error: unknown, attempt: number): Promise<void> {
  if (!(error instanceof ModelError)) throw error;
  const backOff = RETRY_DELAYS_MS[attempt];
  const wait = error.retryAfterMs ?? backOff ?? 0;
  const passing = error.kind === 'rate-limit' || error.kind === 'overloaded';
  if (!passing || backOff === undefined || wait > LONGEST_RETRY_MS) throw error;
  run.show({ retry: { at: Date.now() + wait, reason: error.message } });
  await delay(wait, run.signal);
}

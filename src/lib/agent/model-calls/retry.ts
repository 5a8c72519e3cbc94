import { delay } from '$lib/base/async';
import { ModelError } from '$lib/models/model';
import type { Run } from '../run';

const RETRY_DELAYS_MS = [2000, 6000, 15_000];
const LONGEST_RETRY_MS = 90_000;

/** How long to wait before the next try. Undefined for an error that will not pass, or one too many. */
function waitAfter(error: unknown, attempt: number): number | undefined {
  const backOff = RETRY_DELAYS_MS[attempt];
  if (!(error instanceof ModelError) || !error.transient || backOff === undefined) return undefined;
  const wait = error.retryAfterMs ?? backOff;
  return wait <= LONGEST_RETRY_MS ? wait : undefined;
}

/** Waits after a temporary error, with a countdown. Any other error, or one too many, is thrown again. */
export async function waitToRetry(
  run: Pick<Run, 'signal'> & Partial<Pick<Run, 'show'>>,
  error: unknown,
  attempt: number,
): Promise<void> {
  const wait = waitAfter(error, attempt);
  if (wait === undefined) throw error;
  run.show?.({ retry: { at: Date.now() + wait, reason: (error as ModelError).message } });
  await delay(wait, run.signal);
}

/**
 * Whether a reply that broke off is dropped and asked for again. Text that only lost its connection is sound
 * as far as it goes, so it stays, to be continued.
 */
export function startsOver(error: unknown, attempt: number, text: string): boolean {
  const continuable = error instanceof ModelError && error.kind === 'cut' && text.trim() !== '';
  return !continuable && waitAfter(error, attempt) !== undefined;
}

/** The least time between two rounds, and so between two uploads of changes. */
export const GAP_MS = 2000;
const LISTENING_MS = 10_000;
const IDLE_MS = 30_000;
const FAILING_MS = 60_000;

export type Outcome = 'busy' | 'idle' | 'failed';

/** How long to wait for the next round, unless something happens here first. */
export function nextPause(last: number, outcome: Outcome, remoteRuns: boolean): number {
  if (outcome === 'busy') return GAP_MS;
  if (outcome === 'failed') return Math.min(last * 2, FAILING_MS);
  return Math.min(last * 1.25, remoteRuns ? LISTENING_MS : IDLE_MS);
}

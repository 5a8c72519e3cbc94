/** The shortest time between two rounds, and so between two uploads of changes. */
export const MIN_INTERVAL_MS = 2000;
const MAX_REMOTE_RUNS_INTERVAL_MS = 10_000;
const MAX_IDLE_INTERVAL_MS = 30_000;
const MAX_RETRY_INTERVAL_MS = 60_000;

export type RoundOutcome = 'busy' | 'idle' | 'failed';

/** How long to wait for the next round, unless one is requested. The wait grows while rounds are idle or fail. */
export function nextInterval(last: number, outcome: RoundOutcome, remoteRuns: boolean): number {
  if (outcome === 'busy') return MIN_INTERVAL_MS;
  if (outcome === 'failed') return Math.min(last * 2, MAX_RETRY_INTERVAL_MS);
  return Math.min(last * 1.25, remoteRuns ? MAX_REMOTE_RUNS_INTERVAL_MS : MAX_IDLE_INTERVAL_MS);
}

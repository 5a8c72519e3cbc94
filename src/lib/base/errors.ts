const STORAGE_FULL =
  'Storage is full. Delete conversations that you no longer need, or free some disk space.';

/** A failure that another try may not meet, such as a download's. */
export class TemporaryError extends Error {}

/** An error's message for the user. Browsers and libraries word a full disk differently, so that gets one message. */
export function messageOf(error: unknown): string {
  if (/^(\w+: )?QuotaExceededError\b/.test(String(error))) return STORAGE_FULL;
  return error instanceof Error ? error.message : String(error);
}

/** Whether it is what an aborted signal or a dismissed prompt throws. */
export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

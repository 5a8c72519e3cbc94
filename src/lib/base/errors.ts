const STORAGE_FULL =
  'Storage is full. Delete conversations that you no longer need, or free some disk space.';

/** What to tell the user. Browsers and libraries each word a full disk in their own way, but all name the error. */
export function messageOf(error: unknown): string {
  if (/^(\w+: )?QuotaExceededError\b/.test(String(error))) return STORAGE_FULL;
  return error instanceof Error ? error.message : String(error);
}

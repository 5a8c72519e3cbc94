import type { Store } from '../store';

/** With a draft's id, the key under which this device keeps the time that it last showed that draft. */
export const LAST_SHOWN_PREFIX = 'draft-shown/';

export function recordUnstartedShown({ db }: Store, id: string): void {
  // A draft that full storage cannot note is merely kept.
  db.device.put(Date.now(), LAST_SHOWN_PREFIX + id).catch(() => undefined);
}

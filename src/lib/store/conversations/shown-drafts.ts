import type { Store } from '../store';

/** With a draft's id, the key under which this device keeps the time that it last showed that draft. */
export const DRAFT_SHOWN = 'draft-shown/';

export function noteDraftShown({ db }: Store, id: string): void {
  // A draft that full storage cannot note is merely kept.
  db.device.put(Date.now(), DRAFT_SHOWN + id).catch(() => undefined);
}

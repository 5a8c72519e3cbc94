import type { Store } from '../store';

/** Followed by an unstarted conversation's id, this is the slot that holds when this device last showed it. */
export const LAST_SHOWN_PREFIX = 'draft-shown/';

/** Records that a conversation which has not begun is on screen, so that it is not deleted as abandoned. */
export function recordUnstartedShown(store: Store, id: string): void {
  // If storage is too full to record this, the conversation is simply never cleaned up.
  store
    .slot<number>(LAST_SHOWN_PREFIX + id)
    .set(Date.now())
    .catch(() => undefined);
}

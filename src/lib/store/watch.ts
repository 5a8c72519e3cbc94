import { liveQuery } from 'dexie';
import type { Unsubscribe } from '$lib/base/signal';

/**
 * Calls the listener with the result of `read`, and again whenever any tab changes what it read from the store.
 * `read` must not write, and may await nothing but reads of the store.
 */
export function watchQuery<T>(read: () => Promise<T>, listener: (result: T) => void): Unsubscribe {
  const subscription = liveQuery(read).subscribe(listener);
  return () => subscription.unsubscribe();
}

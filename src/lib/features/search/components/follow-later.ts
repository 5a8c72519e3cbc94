import type { App } from '$lib/app';
import type { Unsubscribe } from '$lib/base/signal';

const AFTER_START_MS = 3000;

/** Deleted text must leave the search index even if Search is never opened again. This much is in the first screen. */
export function followIndexLater(app: App): Unsubscribe {
  const timer = setTimeout(() => {
    // Should the script not load, the next start catches up from the same cursor.
    import('./search-of').then(({ searchOf }) => searchOf(app)).catch(() => undefined);
  }, AFTER_START_MS);
  return () => clearTimeout(timer);
}

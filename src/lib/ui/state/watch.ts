import { fromStore } from 'svelte/store';
import type { Readable } from '$lib/base/signal';

/** Reads a signal as `$signal` does in a component, so that the derived value or effect around the call follows it. */
export function watch<T>(signal: Readable<T>): T {
  return fromStore(signal).current;
}

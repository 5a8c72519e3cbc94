/**
 * Counts the user's actions that are still running. An action may load code or open a document before it changes
 * anything, so the status does not say Saved until it ends.
 */
import { Signal, type Readable } from '$lib/base/signal';

const count = new Signal(0);

/** How many of the user's actions have not ended yet. */
export const pendingActions: Readable<number> = count;

async function counting<T>(step: number, job: () => T): Promise<Awaited<T>> {
  count.set(count.value + step);
  try {
    return await job();
  } finally {
    count.set(count.value - step);
  }
}

export function asAction<T>(action: () => T): Promise<Awaited<T>> {
  return counting(1, action);
}

/** Stops counting an action while it waits for the user, a model or a script, since it has nothing to save yet. */
export function idleUntil<T>(outcome: Promise<T>): Promise<T> {
  return counting(count.value > 0 ? -1 : 0, () => outcome);
}

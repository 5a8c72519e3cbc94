/** An action may load code or open a document before it changes anything. Until it ends, the status does not say Saved. */
import { Signal, type Readable } from '$lib/base/signal';

const count = new Signal(0);

/** How many of the user's actions are at work. */
export const actionsAtWork: Readable<number> = count;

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

/** For the part of an action that has nothing to save yet, because it waits for the user, a model or a script. */
export function idleUntil<T>(outcome: Promise<T>): Promise<T> {
  return counting(count.value > 0 ? -1 : 0, () => outcome);
}

let queue: Promise<void> = Promise.resolve();

/** Resolves in a task of its own, after earlier callers, so that decoration never holds up input or paint. */
export function nextTurn(): Promise<void> {
  return (queue = queue.then(() => new Promise((resolve) => setTimeout(resolve))));
}

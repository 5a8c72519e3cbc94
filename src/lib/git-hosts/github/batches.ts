/** Splits items into batches in their order. `limits` is read anew for each batch, and an item over it goes alone. */
export function* batchesOf<T>(
  items: T[],
  sizeOf: (item: T) => number,
  limits: { count: number; bytes: number },
): Generator<T[]> {
  let batch: T[] = [];
  let bytes = 0;
  for (const item of items) {
    const size = sizeOf(item);
    if (batch.length > 0 && (batch.length >= limits.count || bytes + size > limits.bytes)) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(item);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

/** Works on up to `width` items at once, and gives the results in order. It starts no more after a failure. */
export async function* mapAhead<T, R>(
  items: Iterable<T>,
  width: number,
  work: (item: T) => Promise<R>,
): AsyncGenerator<R> {
  const running: Promise<R>[] = [];
  for (const item of items) {
    const result = work(item);
    // A failure is thrown in its turn, unless an earlier one has ended the loop.
    result.catch(() => undefined);
    running.push(result);
    if (running.length === width) yield* running.splice(0, 1);
  }
  yield* running;
}

export type Unsubscribe = () => void;

/** A value that can be watched. It meets Svelte's store contract, so components read it as `$signal`. */
export interface Readable<T> {
  readonly value: T;
  /** Calls the listener at once, and again after each change. */
  subscribe(listener: (value: T) => void): Unsubscribe;
}

export class Signal<T> implements Readable<T> {
  #value: T;
  readonly #listeners = new Set<(value: T) => void>();

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set(value: T): void {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    for (const listener of [...this.#listeners]) listener(this.#value);
  }

  subscribe(listener: (value: T) => void): Unsubscribe {
    this.#listeners.add(listener);
    listener(this.#value);
    return () => void this.#listeners.delete(listener);
  }
}

/** A value computed when read, and again only after `invalidate`. */
export class Computed<T> implements Readable<T> {
  #cached: { value: T } | undefined;
  readonly #compute: () => T;
  readonly #listeners = new Set<(value: T) => void>();

  constructor(compute: () => T) {
    this.#compute = compute;
  }

  get value(): T {
    return (this.#cached ??= { value: this.#compute() }).value;
  }

  /** As `invalidate`, but tells no listener. */
  forget(): void {
    this.#cached = undefined;
  }

  invalidate(): void {
    this.forget();
    for (const listener of [...this.#listeners]) listener(this.value);
  }

  subscribe(listener: (value: T) => void): Unsubscribe {
    this.#listeners.add(listener);
    listener(this.value);
    return () => void this.#listeners.delete(listener);
  }
}

/** Resolves once the value passes the test, and rejects with the signal's reason on an abort. */
export async function until<T>(
  source: Readable<T>,
  test: (value: T) => boolean,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  let stop: Unsubscribe | undefined;
  let abort = (): void => undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      abort = () => reject(signal?.reason as Error);
      signal?.addEventListener('abort', abort);
      stop = source.subscribe((value) => {
        if (test(value)) resolve(value);
      });
    });
  } finally {
    stop?.();
    signal?.removeEventListener('abort', abort);
  }
}

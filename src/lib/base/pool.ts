/** A share in something open. Release it when done; releasing twice is harmless. */
export interface Handle<T> {
  value: T;
  release(): void;
}

/** Opens each key once however many use it, and closes it after the last has let go. */
export class Pool<T> {
  readonly #entries = new Map<string, { opening: Promise<Handle<T>>; users: number }>();
  readonly #open: (key: string) => Promise<Handle<T>>;

  constructor(open: (key: string) => Promise<Handle<T>>) {
    this.#open = open;
  }

  async open(key: string): Promise<Handle<T>> {
    const entry = this.#entries.get(key) ?? { opening: this.#open(key), users: 0 };
    this.#entries.set(key, entry);
    entry.users++;
    const inner = await entry.opening.catch((error: unknown) => {
      this.#entries.delete(key);
      throw error;
    });
    let released = false;
    const release = (): void => {
      if (released) return;
      released = true;
      if (--entry.users > 0) return;
      this.#entries.delete(key);
      inner.release();
    };
    return { value: inner.value, release };
  }
}

/** Does a job with something open, and releases it whatever happens. */
export async function withHandle<T, R>(
  opening: Promise<Handle<T>>,
  job: (value: T) => R | Promise<R>,
): Promise<R> {
  const handle = await opening;
  try {
    return await job(handle.value);
  } finally {
    handle.release();
  }
}

/** A reference to an open resource. Release it when done; releasing twice is harmless. */
export interface Handle<T> {
  value: T;
  release(): void;
}

/** Shares resources by reference counting. Each key is opened once, and closed when its last handle is released. */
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

/** Runs a job with a resource, and releases the handle however the job ends. */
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

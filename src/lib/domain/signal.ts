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

/** Holds one value for each key, and forgets the least recently used once it has more than `capacity`. */
export class RecentValues<T> {
  readonly #values = new Map<string, T>();
  readonly #capacity: number;
  readonly #create: () => T;

  constructor(capacity: number, create: () => T) {
    this.#capacity = capacity;
    this.#create = create;
  }

  /** The key's value, which is created if there is none. */
  get(key: string): T {
    const value = this.#values.get(key) ?? this.#create();
    this.#values.delete(key);
    this.#values.set(key, value);
    const [oldest] = this.#values.keys();
    if (oldest !== undefined && this.#values.size > this.#capacity) this.#values.delete(oldest);
    return value;
  }
}

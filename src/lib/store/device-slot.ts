import type { Database } from './database';

/**
 * One value that this device keeps under a key, such as an API key or a folder handle. All tabs share it.
 * It is in no document, so it is never exported, backed up or synced. Get one from `Store.slot`.
 */
export class DeviceSlot<T> {
  readonly #db: Database;

  constructor(
    db: Database,
    readonly key: string,
  ) {
    this.#db = db;
  }

  get(): Promise<T | undefined> {
    return this.#db.device.get(this.key) as Promise<T | undefined>;
  }

  async set(value: T): Promise<void> {
    await this.#db.device.put(value, this.key);
  }

  delete(): Promise<void> {
    return this.#db.device.delete(this.key);
  }

  /** Reads and writes in one transaction, and returns what `change` returned. If that is undefined, nothing is written. */
  update<R extends T | undefined>(change: (current: T | undefined) => R): Promise<R> {
    return this.#db.transaction('rw', this.#db.device, async () => {
      const value = change(await this.get());
      if (value !== undefined) await this.#db.device.put(value, this.key);
      return value;
    });
  }
}

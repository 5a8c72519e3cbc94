import type * as Y from 'yjs';
import { Computed } from '$lib/domain/signal';

/** A Y.Map read as one object. Each field merges on its own. */
export class Fields<T extends object> extends Computed<T> {
  readonly #map: Y.Map<unknown>;

  constructor(map: Y.Map<unknown>, defaults: T) {
    super(() => ({ ...defaults, ...map.toJSON() }));
    this.#map = map;
    map.observe(() => this.invalidate());
  }

  /** Sets the given fields. An undefined one is removed. */
  update(changes: Partial<T>): void {
    this.#map.doc?.transact(() => {
      for (const [key, value] of Object.entries(changes)) {
        if (value === undefined) this.#map.delete(key);
        else if (value !== this.#map.get(key)) this.#map.set(key, plain(value));
      }
    });
  }
}

/** A Y.Map read as a list of immutable records. Each record merges as a whole. */
export class Records<T extends { id: string }> extends Computed<T[]> {
  readonly #map: Y.Map<T>;

  constructor(map: Y.Map<T>, order?: (a: T, b: T) => number) {
    super(() => (order ? [...map.values()].sort(order) : [...map.values()]));
    this.#map = map;
    map.observe(() => this.invalidate());
  }

  get(id: string): T | undefined {
    return this.#map.get(id);
  }

  put(record: T): void {
    this.#map.set(record.id, plain(record));
  }

  delete(id: string): void {
    this.#map.delete(id);
  }
}

/** A private copy without undefined fields or proxies, equal to what a reload would read. */
export function plain<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

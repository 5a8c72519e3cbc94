import { fetchUpdates, IndexeddbPersistence, storeState } from 'y-indexeddb';
import * as Y from 'yjs';
import { jsonCopy } from './records/views';

/**
 * Interface state for this device alone, such as pane sizes and list filters. Nothing that a user would miss belongs
 * here, because y-indexeddb does not report a failed write.
 */
export class LocalState {
  readonly #log: IndexeddbPersistence;
  readonly #map: Y.Map<unknown>;

  static async open(name: string): Promise<LocalState> {
    return new LocalState(await new IndexeddbPersistence(name, new Y.Doc()).whenSynced);
  }

  private constructor(log: IndexeddbPersistence) {
    this.#log = log;
    this.#map = log.doc.getMap();
  }

  keys(): string[] {
    return [...this.#map.keys()];
  }

  get<T>(key: string, fallback: T): T {
    return (this.#map.get(key) as T | undefined) ?? fallback;
  }

  /** Undefined removes the key. */
  set(key: string, value: unknown): void {
    if (value === undefined) this.#map.delete(key);
    else this.#map.set(key, jsonCopy(value));
  }

  /** Removes keys, whichever tab set them, and rewrites the log, which holds every value that they ever had. */
  async erase(keys: string[]): Promise<void> {
    await fetchUpdates(this.#log);
    this.#log.doc.transact(() => keys.forEach((key) => this.#map.delete(key)));
    await storeState(this.#log);
  }
}

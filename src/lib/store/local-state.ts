import { fetchUpdates, IndexeddbPersistence, storeState } from 'y-indexeddb';
import * as Y from 'yjs';
import { jsonCopy } from './records/views';

/**
 * Conveniences for this device alone: pane sizes and list filters.
 * y-indexeddb does not report a failed write, so nothing that a user would miss belongs here.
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

import { IndexeddbPersistence } from 'y-indexeddb';
import * as Y from 'yjs';
import { plain } from './views';

/**
 * Conveniences for this device alone: unsent drafts, pane sizes, list filters.
 * y-indexeddb does not report a failed write, so nothing that a user would miss belongs here.
 */
export class LocalState {
  readonly #map: Y.Map<unknown>;

  static async open(name: string): Promise<LocalState> {
    const doc = new Y.Doc();
    await new IndexeddbPersistence(name, doc).whenSynced;
    return new LocalState(doc.getMap());
  }

  private constructor(map: Y.Map<unknown>) {
    this.#map = map;
  }

  get<T>(key: string, fallback: T): T {
    return (this.#map.get(key) as T | undefined) ?? fallback;
  }

  /** Undefined removes the key. */
  set(key: string, value: unknown): void {
    if (value === undefined) this.#map.delete(key);
    else this.#map.set(key, plain(value));
  }
}

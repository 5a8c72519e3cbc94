/** The contents of a page's storage. The frame and the app each keep them, and each enforces the limits. */

/** The characters of all keys and values together. */
export const MAX_STORAGE_LENGTH = 1_000_000;
export const MAX_STORAGE_KEYS = 10_000;
export const STORAGE_FULL = 'A page can store 1 MB (a million characters), under at most 10,000 keys.';

/** A null value removes the key. */
export type StorageChange = [key: string, value: string | null];

export class StorageItems {
  readonly #items = new Map<string, string>();
  #length = 0;

  constructor(items: Iterable<[string, string]> = []) {
    this.apply(items);
  }

  get all(): ReadonlyMap<string, string> {
    return this.#items;
  }

  /** Whether the limits hold after these changes, which name no key twice. Changes that free room always fit. */
  fits(changes: StorageChange[]): boolean {
    let [length, keys] = [this.#length, this.#items.size];
    for (const [key, value] of changes) {
      length += lengthOf(key, value) - lengthOf(key, this.#items.get(key));
      keys += Number(value !== null) - Number(this.#items.has(key));
    }
    return (
      length <= Math.max(MAX_STORAGE_LENGTH, this.#length) &&
      keys <= Math.max(MAX_STORAGE_KEYS, this.#items.size)
    );
  }

  apply(changes: Iterable<StorageChange>): void {
    for (const [key, value] of changes) {
      this.#length += lengthOf(key, value) - lengthOf(key, this.#items.get(key));
      if (value === null) this.#items.delete(key);
      else this.#items.set(key, value);
    }
  }
}

function lengthOf(key: string, value: string | null | undefined): number {
  return typeof value === 'string' ? key.length + value.length : 0;
}

/** The well-formed changes in a message from a page, with the last one for each key. */
export function changesIn(sent: unknown): StorageChange[] {
  const isChange = (change: unknown): change is StorageChange =>
    Array.isArray(change) &&
    typeof change[0] === 'string' &&
    (typeof change[1] === 'string' || change[1] === null);
  return Array.isArray(sent) ? [...new Map(sent.filter(isChange))] : [];
}

/** Where a page's `localStorage` or `sessionStorage` is kept. */
export interface PageStorage {
  /** Read just before the page starts. */
  items(): Iterable<[string, string]>;
  /** Returns false, and changes nothing, if the changes do not fit. It may be called shortly after the page is closed. */
  change(changes: StorageChange[]): boolean;
}

/** Storage that starts as a copy of `initial`, and is saved nowhere. */
export function temporaryStorage(initial: Iterable<[string, string]> = []): PageStorage {
  const items = new StorageItems(initial);
  return {
    items: () => items.all,
    change(changes) {
      const fits = items.fits(changes);
      if (fits) items.apply(changes);
      return fits;
    },
  };
}

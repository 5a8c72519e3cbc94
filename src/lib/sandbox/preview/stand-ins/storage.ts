import type { StorageName } from '../messages';
import { STORAGE_FULL, StorageItems, type StorageChange } from '../storage-items';

/**
 * Replaces `localStorage` or `sessionStorage`, which throw in an opaque origin. `onchange` hears of the page's own
 * writes. The function that is returned applies those of another tab, and fires `storage` events for them.
 */
export function provideStorage(
  name: StorageName,
  initial: Iterable<[string, string]>,
  onchange: (change: StorageChange) => void,
): (changes: StorageChange[]) => void {
  const items = new StorageItems(initial);
  /** Kept between changes, since pages loop over `key(index)`. */
  let keys: string[] | undefined;

  function apply(change: StorageChange): boolean {
    if ((items.all.get(change[0]) ?? null) === change[1]) return false;
    items.apply([change]);
    keys = undefined;
    return true;
  }

  function write(key: string, value: string | null): true {
    if (!items.fits([[key, value]])) throw new DOMException(STORAGE_FULL, 'QuotaExceededError');
    if (apply([key, value])) onchange([key, value]);
    return true;
  }

  const methods: object = Object.setPrototypeOf(
    {
      getItem: (key: unknown) => items.all.get(String(key)) ?? null,
      setItem: (key: unknown, value: unknown) => void write(String(key), String(value)),
      removeItem: (key: unknown) => void write(String(key), null),
      clear: () => [...items.all.keys()].forEach((key) => write(key, null)),
      key: (index: number) => (keys ??= [...items.all.keys()])[index >>> 0] ?? null,
      get length() {
        return items.all.size;
      },
    },
    Storage.prototype,
  );

  /** As in a real storage, an item does not hide a method of its name. */
  const isItem = (key: string | symbol): key is string =>
    typeof key === 'string' && items.all.has(key) && !(key in methods);

  const storage = new Proxy(Object.create(methods) as Storage, {
    get: (target, key) => (isItem(key) ? items.all.get(key) : Reflect.get(target, key)),
    set: (_, key, value) => typeof key === 'string' && write(key, String(value)),
    defineProperty: (_, key, { value }) => typeof key === 'string' && write(key, String(value)),
    deleteProperty: (_, key) => !isItem(key) || write(key, null),
    has: (target, key) => isItem(key) || key in target,
    ownKeys: () => [...items.all.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      isItem(key)
        ? { value: items.all.get(key), writable: true, enumerable: true, configurable: true }
        : undefined,
    preventExtensions: () => false,
  });
  Object.defineProperty(window, name, { value: storage, configurable: true });

  return (changes) => {
    for (const [key, newValue] of changes) {
      const oldValue = items.all.get(key) ?? null;
      if (!apply([key, newValue])) continue;
      // The constructor takes only a real storage.
      const event = new StorageEvent('storage', { key, oldValue, newValue });
      dispatchEvent(Object.defineProperty(event, 'storageArea', { value: storage }));
    }
  };
}

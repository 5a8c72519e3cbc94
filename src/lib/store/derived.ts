/**
 * Derived data is what can be worked out again from a blob, such as the text of a PDF. It is stored beside the blob and
 * deleted with it. No document refers to it, so it is never synced or backed up.
 */
import { encodeText } from '$lib/base/text';
import { deflate, derivedKeyOf } from './blobs';
import type { Store } from './store';

interface Derived<T> {
  recipe: string;
  value: T;
}

interface Derivation<T> {
  /** Names how the value is worked out. A value that was stored under another recipe is replaced. */
  recipe: string;
  /** Its result must survive JSON. */
  compute: () => Promise<T>;
  signal?: AbortSignal;
}

/** The stored value for a blob, which is first computed if need be. Only one caller in all tabs computes it. */
export async function derive<T>(
  store: Store,
  hash: string,
  { recipe, compute, signal }: Derivation<T>,
): Promise<T> {
  const key = derivedKeyOf(hash);
  return await navigator.locks.request(store.lockName(key), { signal }, async () => {
    const stored = await load<T>(store, key).catch(() => undefined);
    if (stored?.recipe === recipe) return stored.value;
    const value = await compute();
    // If storage is full, the value is only computed again next time.
    await save(store, hash, { recipe, value }).catch(() => undefined);
    return value;
  });
}

async function load<T>({ blobs }: Store, key: string): Promise<Derived<T> | undefined> {
  return (await blobs.row(key)) && (JSON.parse(await blobs.storedText(key)) as Derived<T>);
}

async function save(store: Store, hash: string, derived: Derived<unknown>): Promise<void> {
  const { db } = store;
  const [data] = await Promise.all([deflate(encodeText(JSON.stringify(derived))), store.flush()]);
  await db.write(async () => {
    // The blob may have been erased meanwhile, and then nothing would delete this.
    if ((await db.blobRefs.where({ hash }).count()) > 0)
      await db.blobs.put({ hash: derivedKeyOf(hash), data, deflated: true });
  });
}

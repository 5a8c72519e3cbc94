import { documentEntry } from '$lib/store/catalog';
import type { DocRow } from '$lib/store/database';
import type { Store } from '$lib/store/store';

const FNV_OFFSET = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

/** Shaped like `newId()`, and the same whenever the parts are. Changing it would duplicate every earlier import. */
export function derivedId(...parts: (string | number)[]): string {
  const key = parts.join('\n');
  let hash = FNV_OFFSET;
  for (let at = 0; at < key.length; at++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(key.charCodeAt(at))) * FNV_PRIME);
  return hash.toString(16).padStart(16, '0');
}

/** A deleted id stays deleted, so what is brought back takes the next id in its line. */
export async function firstUndeletedId(
  store: Store,
  first: string,
  docOf: (id: string) => string,
): Promise<{ id: string; row?: DocRow }> {
  let id = first;
  let row = await documentEntry(store, docOf(id));
  while (row?.deleted) row = await documentEntry(store, docOf((id = derivedId(id))));
  return { id, row };
}

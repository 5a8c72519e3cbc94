import { documentEntry } from '$lib/store/catalog';
import type { DocRow } from '$lib/store/database';
import type { Store } from '$lib/store/store';

const FNV_OFFSET = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

/**
 * Hashes the parts into an id of the same form as `newId()`. Changing the hash would make a repeated import create
 * duplicates.
 */
export function derivedId(...parts: (string | number)[]): string {
  const key = parts.join('\n');
  let hash = FNV_OFFSET;
  for (let at = 0; at < key.length; at++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(key.charCodeAt(at))) * FNV_PRIME);
  return hash.toString(16).padStart(16, '0');
}

/**
 * A deleted id cannot be used again. This follows the chain of ids derived from `first` to one that is not
 * deleted.
 */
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

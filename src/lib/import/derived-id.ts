import { documentEntry } from '$lib/store/catalog';
import type { DocRow } from '$lib/store/database';
import type { Store } from '$lib/store/store';
import { derivedId } from './importers/file-names';

/** A deleted id stays deleted, so what is brought back takes the next id in its line. */
export async function livingId(
  store: Store,
  first: string,
  docOf: (id: string) => string,
): Promise<{ id: string; row?: DocRow }> {
  let id = first;
  let row = await documentEntry(store, docOf(id));
  while (row?.deleted) row = await documentEntry(store, docOf((id = derivedId(id))));
  return { id, row };
}

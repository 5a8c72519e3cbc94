import { fetchMissingBlobs } from '$lib/store/blob-queries';
import type { Volume } from './volume';

/**
 * Gets the large contents of some files, and any others that are named, which only the sync bucket has so far.
 * Call it before copying them, since the bucket's copy goes when the original is deleted. Offline, it throws.
 */
export async function fetchContents(
  { table, store }: Volume,
  files: { id: string }[],
  others: string[] = [],
): Promise<void> {
  const revisions = files.flatMap(({ id }) => table.index.value.revisions.get(id) ?? []);
  await fetchMissingBlobs(store, [...new Set([...revisions.map(({ hash }) => hash), ...others])]);
}

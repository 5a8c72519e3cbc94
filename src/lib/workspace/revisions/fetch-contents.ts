import { fetchMissingBlobs } from '$lib/store/blob-queries';
import type { Volume } from './volume';

/**
 * Downloads the contents of these files, and the blobs in `others`, where only the sync bucket has them so far. Call it
 * before copying them, since the bucket's copy goes when the original is deleted. It throws when offline.
 */
export async function fetchContents(
  { table, store }: Volume,
  files: { id: string }[],
  others: string[] = [],
): Promise<void> {
  if (!(await store.blobs.canFetch())) return;
  const revisions = files.flatMap(({ id }) => table.index.value.revisions.get(id) ?? []);
  await fetchMissingBlobs(store, [...new Set([...revisions.map(({ hash }) => hash), ...others])]);
}

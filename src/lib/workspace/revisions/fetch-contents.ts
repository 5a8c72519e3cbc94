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
  const { blobs, blobRefs } = store.db;
  const revisions = files.flatMap(({ id }) => table.index.value.revisions.get(id) ?? []);
  const hashes = [...new Set([...revisions.map(({ hash }) => hash), ...others])];
  const stored = new Set(await blobs.where('hash').anyOf(hashes).primaryKeys());
  const named = await blobRefs
    .where('hash')
    .anyOf(hashes.filter((hash) => !stored.has(hash)))
    .toArray();
  for (const hash of new Set(named.map(({ hash }) => hash))) await store.blobs.obtain(hash);
}

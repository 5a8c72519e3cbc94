import { secureCopies } from '$lib/store/conversations/unsaved-copies';
import { isQuotaError } from '$lib/store/database';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { neededContents } from '$lib/store/documents/prunings';
import type { Volume } from './volume';

/**
 * Releases those of the blobs that the workspace no longer needs. `bases` are blobs that stored patches still build on,
 * so they are released only once their replacements are saved.
 */
export async function releaseBlobs(
  { id, table, store, queue }: Volume,
  hashes: string[],
  bases: string[] = [],
): Promise<void> {
  const release = (candidates: string[]): Promise<void> =>
    queue.run(() => {
      const needed = neededContents(table);
      return store.blobs.release(
        workspaceDoc(id),
        candidates.filter((hash) => !needed.has(hash)),
      );
    });
  await secureCopies(store);
  if (store.state.value.status !== 'failed') return release(hashes);
  // Pruning is a way to make room, so it cannot wait for a commit.
  await release(hashes.filter((hash) => !bases.includes(hash)));
  void store.saved().then(() => release(hashes));
}

/** As `releaseBlobs`, and then sweeps away every other trace of what was pruned. If storage is full, the sweep waits for room. */
export async function releasePrunedBlobs(volume: Volume, hashes: string[], bases?: string[]): Promise<void> {
  const { store } = volume;
  await releaseBlobs(volume, hashes, bases);
  const { sweep } = await import('$lib/store/sweep/sweep');
  // What a failure leaves is swept at the next start.
  if (store.state.value.status === 'failed')
    return void store
      .saved()
      .then(() => sweep(store))
      .catch(() => undefined);
  await sweep(store).catch((error: unknown) => {
    if (!isQuotaError(error)) throw error;
  });
}

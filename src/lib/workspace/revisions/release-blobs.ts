import { isQuotaError } from '$lib/store/database';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { neededContents } from '$lib/store/documents/prunings';
import type { Volume } from './volume';

/** Frees those of the contents that the workspace no longer needs. `bases` wait until what replaces them is saved. */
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
  await store.flush();
  if (store.state.value.status !== 'failed') return release(hashes);
  // Pruning is a way to make room, so it cannot wait for a commit.
  await release(hashes.filter((hash) => !bases.includes(hash)));
  void store.saved().then(() => release(hashes));
}

/** As `free`, and then removes every other trace of what was pruned. With storage full, that follows once there is room. */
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

import { workspaceDoc } from '$lib/store/document-ids';
import { namedContents } from '$lib/store/revision-text';
import type { Volume } from './volume';

/** Frees the contents that the workspace no longer needs. `bases` wait until what replaces them is saved. */
export async function free(
  { id, table, store, queue }: Volume,
  hashes: string[],
  bases: string[] = [],
): Promise<void> {
  const release = (candidates: string[]): Promise<void> =>
    queue.run(() => {
      const needed = namedContents(table);
      for (const { hash, patch } of table.revisions.value) if (!patch) needed.add(hash);
      return store.blobs.release(
        workspaceDoc(id),
        candidates.filter((hash) => !needed.has(hash)),
      );
    });
  await store.flush();
  if (store.state.value.status === 'failed') {
    // Pruning is a way to make room, so it cannot wait for a commit.
    await release(hashes.filter((hash) => !bases.includes(hash)));
    void store.saved().then(() => release(hashes));
  } else {
    await release(hashes);
    await store.compact(workspaceDoc(id));
  }
}

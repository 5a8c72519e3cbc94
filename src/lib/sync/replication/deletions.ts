import { lastCommitSeq } from '$lib/store/catalog';
import type { Store } from '$lib/store/store';
import { deleteUnchanged, type Deletions } from '$lib/store/sync-ledger/deletions';
import { generationOf } from '$lib/store/sync-ledger/documents';
import { ownerOf, type Entry } from '$lib/store/sync-ledger/entries';
import { rescue } from '../rescue/rescue';

/**
 * Deletes what other devices have deleted, after rescuing work that they had not seen. Returns whether there was any.
 */
export async function applyDeletions(store: Store, entries: Entry[]): Promise<boolean> {
  const left: Deletions = new Map();
  for (const { doc, generation, seen } of entries) {
    if (generation === 0 || generation <= (await generationOf(store, doc))) continue;
    const known = left.get(ownerOf(doc));
    if (generation > (known?.generation ?? 0) || (seen && generation === known?.generation))
      left.set(ownerOf(doc), { generation, seen });
  }
  const any = left.size > 0;
  // An owner that is written to while its unseen work is being rescued takes another pass.
  while (left.size > 0) {
    await store.flush();
    const end = await lastCommitSeq(store);
    await rescue(store, left);
    for (const owner of await deleteUnchanged(store, left, end)) left.delete(owner);
  }
  return any;
}

/** Applies a batch from the bucket to this device's documents. */
import { isLocalDoc } from '$lib/store/documents/document-ids';
import type { Appender } from '$lib/store/merge/appender';
import type { Store } from '$lib/store/store';
import { allBatches, isReplaced, recordReceived } from '$lib/store/sync-ledger/batches';
import { generationOf } from '$lib/store/sync-ledger/documents';
import { canvasesFirst } from '$lib/store/sync-ledger/entries';
import { applyEntry } from '$lib/store/sync-ledger/incoming';
import { prefetchErased, prefetchKept } from '$lib/store/sync-ledger/prefetch';
import { sweepAgainIfPruned } from '$lib/store/sync-ledger/pruned';
import { ignoreDamage } from '../vault/vault';
import { coversOf, describeBatch, isChange, type Batch } from './batch';
import { applyDeletions } from './deletions';

/** A transaction blocks the user's own changes, so it is kept short. */
const ENTRIES_PER_TRANSACTION = 100;

/** Returns whether the bucket now holds entries of a deleted generation. */
export async function applyBatch(
  appender: Appender,
  name: string,
  size: number,
  batch: Batch,
): Promise<boolean> {
  const { store } = appender;
  const changes = (await holdsNothingNew(store, batch))
    ? []
    : canvasesFirst(batch.entries.filter(isChange), ({ doc }) => doc).filter(({ doc }) => !isLocalDoc(doc));
  let sawObsolete = await applyDeletions(store, changes);
  const download = (hash: string): Promise<unknown> => store.blobs.obtain(hash).catch(ignoreDamage);
  await prefetchKept(store, changes, download);
  await prefetchErased(store, changes, download);
  for (let at = 0; at < changes.length; at += ENTRIES_PER_TRANSACTION) {
    const entries = changes.slice(at, at + ENTRIES_PER_TRANSACTION);
    await appender.write(
      entries.map(({ doc }) => doc),
      async () => {
        for (const entry of entries) {
          if (entry.generation === (await generationOf(store, entry.doc))) await applyEntry(appender, entry);
          else sawObsolete = true;
        }
      },
    );
  }
  await sweepAgainIfPruned(store, batch.entries.filter(isChange));
  const record = describeBatch(name, size, batch);
  await recordReceived(store, record);
  for (const [owner, generation] of changes.length === 0 ? record.owners : [])
    sawObsolete ||= generation < (await generationOf(store, owner));
  return sawObsolete;
}

/** Whether a batch is a snapshot of batches that this device has already applied. */
async function holdsNothingNew(store: Store, { covers }: Batch): Promise<boolean> {
  if (covers.length === 0) return false;
  const read = new Set(coversOf((await allBatches(store)).filter((batch) => !isReplaced(batch))));
  return covers.every((name) => read.has(name));
}

/** Packs the changes that the bucket lacks into batches. */
import * as Y from 'yjs';
import { mergeInGroups } from '$lib/store/commit';
import { documentFrom } from '$lib/store/read-document';
import { advanceVector } from '$lib/store/state-vectors';
import type { Store } from '$lib/store/store';
import { ownerOf, type Entry } from '$lib/store/sync-ledger/entries';
import { readUnsentChange, type RecordChange, type UnsentChange } from '$lib/store/sync-ledger/outgoing';
import { BATCH_BYTES, entrySize } from './batch';
import type { LargeFiles } from './large-files';

/** The entries of one upload, and the changes to make to the ledger once it has succeeded. */
class OutgoingBatch {
  readonly entries: Entry[] = [];
  readonly records: RecordChange[] = [];
  /** Documents that are damaged on this device, and so are left out. */
  readonly unreadable: string[] = [];
  size = 0;
  hasDeletion = false;

  add(entry: Entry): void {
    this.entries.push(entry);
    this.size += entrySize(entry);
  }
}

/** One update with all that the bucket lacks of a document. Undefined if its stored updates are damaged. */
function unsentUpdate({ updates, record: { vector }, whole }: UnsentChange): Uint8Array | undefined {
  try {
    if (!whole) return Y.diffUpdate(mergeInGroups(updates), vector ?? Y.encodeStateVector(new Map()));
    const doc = documentFrom(updates);
    return doc && Y.encodeStateAsUpdate(doc, vector);
  } catch {
    return undefined;
  }
}

/** Yields the batches to upload. It uploads large contents itself, before the batch that refers to them. */
export async function* outgoingBatches(
  store: Store,
  files: LargeFiles,
  ids: string[],
): AsyncGenerator<OutgoingBatch> {
  let batch = new OutgoingBatch();
  for (const doc of ids) {
    const change = await readUnsentChange(store, doc);
    const { record, hashes, deleted, newGeneration } = change;
    const { generation, vector, seen } = record;
    const update = change.updates.length > 0 ? unsentUpdate(change) : undefined;
    if (change.updates.length > 0 && !update) {
      batch.unreadable.push(doc);
      continue;
    }
    for (const hash of hashes) {
      batch.add({ doc, generation, blobs: [await files.pack(hash, ownerOf(doc), generation)] });
      if (batch.size < BATCH_BYTES) continue;
      yield batch;
      batch = new OutgoingBatch();
    }
    if (update) {
      batch.add({ doc, generation, update, blobs: [], ...(seen && change.whole && { seen }) });
      record.vector = advanceVector(vector, update);
    } else if (deleted && generation > 0 && doc === ownerOf(doc)) {
      batch.add({ doc, generation, blobs: [], seen });
    }
    batch.hasDeletion ||= newGeneration;
    batch.records.push({ record, known: change.known });
    if (batch.size < BATCH_BYTES) continue;
    yield batch;
    batch = new OutgoingBatch();
  }
  yield batch;
}

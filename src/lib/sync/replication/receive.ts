/** Brings a batch into this device's documents. */
import * as Y from 'yjs';
import { mergeInGroups } from '$lib/store/commit';
import type { Database, SyncedDoc } from '$lib/store/database';
import { isLocalDoc, workspaceIdOf } from '$lib/store/documents/document-ids';
import type { Appender } from '$lib/store/merge/appender';
import { clocksOf, advanceVector } from '$lib/store/state-vectors';
import {
  describeBatch,
  generationOf,
  inGeneration,
  recordOf,
  reopen,
  sharedOf,
} from '$lib/store/sync-ledger/documents';
import { fetchErased, fetchKept } from '$lib/store/sync-ledger/prefetch';
import { canvasesFirst, coversOf, isChange, ownerOf, type Batch, type Entry } from './batch';
import { followDeletions } from './deletions';
import { noticePruned } from './purge';

/** So many entries go in one transaction, during which the user's own changes wait. */
const AT_ONCE = 100;

/** Says whether the bucket now holds something that is deleted. */
export async function receive(
  appender: Appender,
  name: string,
  size: number,
  batch: Batch,
): Promise<boolean> {
  const { store } = appender;
  const { db } = store;
  const changes = (await holdsNothingNew(db, batch))
    ? []
    : canvasesFirst(batch.entries.filter(isChange), ({ doc }) => doc).filter(({ doc }) => !isLocalDoc(doc));
  let dead = await followDeletions(store, changes);
  await fetchKept(store, changes);
  await fetchErased(store, changes);
  for (let at = 0; at < changes.length; at += AT_ONCE) {
    const entries = changes.slice(at, at + AT_ONCE);
    await appender.write(
      entries.map(({ doc }) => doc),
      async () => {
        for (const entry of entries) {
          if (entry.generation === (await generationOf(db, entry.doc))) await admit(appender, entry);
          else dead = true;
        }
      },
    );
  }
  await noticePruned(db, batch.entries.filter(isChange));
  const record = describeBatch(name, size, batch);
  await db.write(async () => {
    await db.syncedBatches.bulkDelete(batch.covers);
    await db.syncedBatches.put(record);
  });
  for (const [owner, generation] of changes.length === 0 ? record.owners : [])
    dead ||= generation < (await generationOf(db, owner));
  return dead;
}

/** It is a snapshot of batches that this device has all read. */
async function holdsNothingNew(db: Database, { covers }: Batch): Promise<boolean> {
  if (covers.length === 0) return false;
  const read = new Set(coversOf((await db.syncedBatches.toArray()).filter(({ fate }) => !fate)));
  return covers.every((name) => read.has(name));
}

/** Call it inside `appender.write`, with an entry of the present generation. */
export async function admit(
  appender: Appender,
  { doc: id, generation, update, blobs }: Entry,
): Promise<void> {
  const { db } = appender.store;
  await db.blobs.bulkPut(blobs.filter((blob) => 'data' in blob));
  await db.blobRefs.bulkPut(blobs.map(({ hash }) => ({ doc: id, hash, synced: true })));
  if (!update) return;

  const record = inGeneration(await recordOf(db, id), generation);
  const all = record.held ? mergeInGroups([record.held, update]) : update;
  if (record.joining) return void (await db.syncedDocs.put({ ...record, held: all }));
  const before = await db.docs.get(id);
  const vector = before?.deleted ? undefined : record.vector;
  const others = await othersWith(db, record, all, before?.seq !== record.seq);
  // What is held may wait for ever, and must not keep the rest waiting too.
  for (const candidate of new Set([all, update])) {
    const outcome = await appender.append(id, candidate, vector);
    // This device's own copy is damaged. The bucket keeps the change for the others.
    if (outcome === 'damaged') return;
    if (outcome === 'incomplete') continue;
    if (before?.deleted && id === ownerOf(id) && workspaceIdOf(id)) await reopen(db, id);
    const held = candidate === all ? undefined : record.held;
    const nothingToSend = outcome !== 'recovered' && (!before || before.deleted || before.seq === record.seq);
    return void (await db.syncedDocs.put({
      ...record,
      others,
      held,
      waiting: held && 1,
      vector: advanceVector(vector, candidate),
      seq: nothingToSend ? ((await db.docs.get(id))?.seq ?? 0) : record.seq,
    }));
  }
  // A canvas that was erased here with its file is not waited for.
  if (before?.deleted && record.vector && id !== ownerOf(id)) return;
  await db.syncedDocs.put({ ...record, held: all, waiting: 1 });
}

/** A writer that is first met in an update is another device's, unless an upload of this one's arrived unanswered. */
async function othersWith(
  db: Database,
  record: SyncedDoc,
  update: Uint8Array,
  hasUnsent: boolean,
): Promise<number[]> {
  const writersOf = (data: Uint8Array): number[] => [...Y.parseUpdateMeta(data).from.keys()];
  const known = clocksOf(sharedOf(record));
  const met = writersOf(update).filter((client) => !known.has(client));
  const unsent = met.length > 0 && hasUnsent ? await db.updatesOf(record.id, record.seq).toArray() : [];
  try {
    const own = new Set(unsent.flatMap(({ data }) => writersOf(data)));
    return [...new Set([...(record.others ?? []), ...met.filter((client) => !own.has(client))])];
  } catch {
    return record.others ?? [];
  }
}

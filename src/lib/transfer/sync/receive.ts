/** Brings a batch into this device's documents. */
import * as Y from 'yjs';
import { workspaceDocuments } from '$lib/store/conversations';
import type { Database } from '$lib/store/database';
import { workspaceIdOf } from '$lib/store/document-ids';
import { mergeInGroups } from '$lib/store/log';
import type { Store } from '$lib/store/store';
import { mergeDocument } from '$lib/store/whole-documents';
import { ownerOf, type Batch, type Entry } from './batch';
import {
  deletionsOf,
  describeBatch,
  generationOf,
  including,
  inGeneration,
  recordOf,
  reopen,
} from './ledger';

/** So many entries go in one transaction, during which the user's own changes wait. */
const AT_ONCE = 100;

/** Says whether the bucket now holds something that is deleted. */
export async function receive(store: Store, name: string, size: number, batch: Batch): Promise<boolean> {
  const { db } = store;
  let dead = false;
  for (let at = 0; at < batch.entries.length; at += AT_ONCE) {
    const entries = batch.entries.slice(at, at + AT_ONCE);
    if (await followDeletions(store, entries)) dead = true;
    await store.writeDirectly(
      entries.map(({ doc }) => doc),
      async () => {
        for (const entry of entries) {
          if (entry.generation === (await generationOf(db, entry.doc))) await admit(db, entry);
          else dead = true;
        }
      },
    );
  }
  await db.write(async () => {
    await db.syncedBatches.bulkDelete(batch.covers);
    await db.syncedBatches.put(describeBatch(name, size, batch));
  });
  return dead;
}

/** Deletes what another device has deleted, and moves to its generation. */
async function followDeletions(store: Store, entries: Entry[]): Promise<boolean> {
  const { db } = store;
  const newer = new Map<string, number>();
  for (const { doc, generation } of entries) {
    const owner = ownerOf(doc);
    if (generation > (newer.get(owner) ?? 0) && generation > (await generationOf(db, doc))) {
      newer.set(owner, generation);
    }
  }
  if (newer.size === 0) return false;
  await store.flush();
  const doomed = [...newer.keys()].map(async (owner) => {
    const workspace = workspaceIdOf(owner);
    return workspace === undefined ? [owner] : workspaceDocuments(store, workspace);
  });
  await store.delete((await Promise.all(doomed)).flat());
  await store.writeDirectly([], async () => {
    for (const [id, generation] of newer) {
      const row = await db.docs.get(id);
      const seq = row?.deleted ? row.seq : 0;
      await db.syncedDocs.put({ id, offset: generation - deletionsOf(row), generation, seq });
    }
  });
  return true;
}

async function admit(db: Database, { doc: id, generation, update, blobs }: Entry): Promise<void> {
  await db.blobs.bulkPut(blobs.filter((blob) => 'data' in blob));
  await db.blobRefs.bulkPut(blobs.map(({ hash }) => ({ doc: id, hash, synced: true })));
  if (!update) return;

  const record = inGeneration(await recordOf(db, id), generation);
  const before = await db.docs.get(id);
  const all = record.held ? mergeInGroups([record.held, update]) : update;
  if (record.joining) return void (await db.syncedDocs.put({ ...record, held: all }));
  // What is held may wait for ever, and must not keep the rest waiting too.
  let applied: Uint8Array | undefined;
  for (const candidate of new Set([all, update])) {
    const outcome = await mergeDocument(db, {
      id,
      revive: true,
      change: (doc) => Y.applyUpdate(doc, candidate),
    });
    // This device's own copy is damaged. The bucket keeps the change for the others.
    if (outcome === 'damaged') return;
    if (outcome === 'incomplete') continue;
    applied = candidate;
    break;
  }
  if (applied && before?.deleted && id === ownerOf(id) && workspaceIdOf(id)) await reopen(db, id);
  const held = applied === all ? undefined : applied ? record.held : all;
  const hadNothingToSend = !before || before.deleted || before.seq === record.seq;
  await db.syncedDocs.put({
    ...record,
    held,
    waiting: held && 1,
    vector: applied ? including(record.vector, applied) : record.vector,
    seq: applied && hadNothingToSend ? ((await db.docs.get(id))?.seq ?? 0) : record.seq,
  });
}

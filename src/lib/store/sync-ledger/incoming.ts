/** Applies entries from other devices to the log, and updates the ledger in the same transaction. */
import * as Y from 'yjs';
import { mergeInGroups } from '../commit';
import type { SyncedDoc } from '../database';
import { workspaceIdOf } from '../documents/document-ids';
import type { Appender } from '../merge/appender';
import { mergeDocument } from '../merge/merge-documents';
import { clocksOf, advanceVector } from '../state-vectors';
import type { Store } from '../store';
import { inGeneration, readRecord, reopenWorkspace, sharedVector } from './documents';
import { ownerOf, type Entry } from './entries';

/**
 * Applies an entry of the current generation. An update that depends on a missing one is held in the ledger until that
 * arrives. Call it inside `appender.write`.
 */
export async function applyEntry(
  appender: Appender,
  { doc: id, generation, update, blobs }: Entry,
): Promise<void> {
  const { store } = appender;
  const { db } = store;
  await db.blobs.bulkPut(blobs.filter((blob) => 'data' in blob));
  await db.blobRefs.bulkPut(blobs.map(({ hash }) => ({ doc: id, hash, synced: true })));
  if (!update) return;

  const record = inGeneration(await readRecord(store, id), generation);
  const all = record.held ? mergeInGroups([record.held, update]) : update;
  if (record.joining) return void (await db.syncedDocs.put({ ...record, held: all }));
  const before = await db.docs.get(id);
  const vector = before?.deleted ? undefined : record.vector;
  const others = await otherClients(store, record, all, before?.seq !== record.seq);
  // The held updates may never become complete, so the new update is also tried alone.
  for (const candidate of new Set([all, update])) {
    const outcome = await appender.append(id, candidate, vector);
    // This device's own copy is damaged. The bucket keeps the change for the others.
    if (outcome === 'damaged') return;
    if (outcome === 'incomplete') continue;
    if (before?.deleted && id === ownerOf(id) && workspaceIdOf(id)) await reopenWorkspace(store, id);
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
  // Updates to a canvas that was erased here with its file can never be applied, so they are not held.
  if (before?.deleted && record.vector && id !== ownerOf(id)) return;
  await db.syncedDocs.put({ ...record, held: all, waiting: 1 });
}

/**
 * The Yjs clients known to belong to other devices, with those that are new in this update. A client that wrote unsent
 * local updates is left out: it can be in the bucket if an upload arrived but its response was lost.
 */
async function otherClients(
  { db }: Store,
  record: SyncedDoc,
  update: Uint8Array,
  hasUnsent: boolean,
): Promise<number[]> {
  const clientsOf = (data: Uint8Array): number[] => [...Y.parseUpdateMeta(data).from.keys()];
  const known = clocksOf(sharedVector(record));
  const met = clientsOf(update).filter((client) => !known.has(client));
  const unsent = met.length > 0 && hasUnsent ? await db.updatesOf(record.id, record.seq).toArray() : [];
  try {
    const own = new Set(unsent.flatMap(({ data }) => clientsOf(data)));
    return [...new Set([...(record.others ?? []), ...met.filter((client) => !own.has(client))])];
  } catch {
    return record.others ?? [];
  }
}

/** Applies what a document held back while the device joined a vault, and then `change`. It syncs normally afterwards. */
export function finishJoining(
  appender: Appender,
  { joining: _joining, held, ...record }: SyncedDoc,
  change?: (doc: Y.Doc) => void,
): Promise<void> {
  const { db } = appender.store;
  const { id, generation } = record;
  return appender.write([id], async () => {
    await db.syncedDocs.put(record);
    await applyEntry(appender, { doc: id, generation, update: held, blobs: [] });
    if (change) await mergeDocument(db, { id, revive: true, change });
  });
}

/** Removes from the database all that one pruned workspace no longer uses. */
import * as Y from 'yjs';
import { secureCopies } from '../conversations/unsaved-copies';
import type { Database } from '../database';
import { dropDocuments, markDeleted } from '../deletion';
import { forgetAddresses, pruneConsents } from '../device/consents';
import { deleteComments } from '../documents/comments';
import { canvasDoc, workspaceDoc } from '../documents/document-ids';
import { deletePageData, siteMap } from '../documents/page-data';
import { eraseDuplicateRevisions, isPruned, shortHash, neededContents } from '../documents/prunings';
import { documentFrom, storedUpdates } from '../read-document';
import { mergeVectors } from '../state-vectors';
import type { Store } from '../store';
import { PrunedWorkspace } from './pruned-workspace';
import { deletionsIn, stripDeleted } from './strip-deleted';

/** What a sweep removed. It holds no text, and is kept to recognise pruned data that arrives again later. */
export interface SweepResult {
  /** The generation of the workspace's document on this device. */
  generation: number;
  /** How many prunings the workspace had at the time. */
  prunings: number;
  /** By document, the Yjs items that are deleted, as `deletionsIn` gives them. */
  deletions: Record<string, Uint8Array>;
  /** The contents and canvases that are gone, named as in `Prunings.removed`. */
  removed: string[];
  /** The ids of the files that are gone. */
  erased?: string[];
  /** The keys of those prunings that only cleared the data of pages. */
  clearings?: string[];
  /** The keys of the lists in `Prunings.removed` that `resendRemoved` has already handled. */
  answered: string[];
}

/**
 * Returns undefined if there was nothing new to do. With `again`, it sweeps even if there has been no further pruning.
 */
export async function sweepWorkspace(
  store: Store,
  workspace: string,
  last: SweepResult | undefined,
  again: boolean,
): Promise<SweepResult | undefined> {
  const { db } = store;
  const found = await PrunedWorkspace.read(db, workspace);
  if (!found || !isPruned(found.table)) return undefined;
  const isSwept = ({ prunings }: PrunedWorkspace): boolean => !again && prunings.count === last?.prunings;
  if (isSwept(found) && found.prunings.removed.size === last?.answered.length) return undefined;

  await secureCopies(store);
  const dropped: string[] = [];
  let clearedPages: string[] = [];
  const swept = await store.writeDirectly([workspaceDoc(workspace)], async () => {
    const pruned = await PrunedWorkspace.read(db, workspace);
    if (!pruned) return undefined;
    await resendRemoved(db, pruned, last?.answered ?? []);
    const result = last && isSwept(pruned) ? last : await removeUnused(store, pruned, dropped);
    clearedPages = pagesCleared(pruned, last);
    return {
      ...result,
      clearings: [...pruned.prunings.clearings.keys()],
      removed: [...new Set([...(last?.removed ?? []), ...result.removed, ...pruned.listed])],
      answered: [...pruned.prunings.removed.keys()],
    };
  });
  if (dropped.length > 0) await store.noteDeleted(dropped);
  if (!swept) return undefined;
  if (filePrunings(swept) !== filePrunings(last))
    await pruneConsents(store, workspaceDoc(workspace), swept.erased ?? []);
  else await forgetAddresses(store, workspaceDoc(workspace), clearedPages);
  return swept;
}

function filePrunings(result: SweepResult | undefined): number {
  return (result?.prunings ?? 0) - (result?.clearings?.length ?? 0);
}

/** The pages whose data has been cleared since the last sweep. */
function pagesCleared({ table, prunings }: PrunedWorkspace, last: SweepResult | undefined): string[] {
  const sites = [...prunings.clearings].flatMap(([key, site]) =>
    last?.clearings?.includes(key) ? [] : site,
  );
  return [...siteMap(table.doc)].flatMap(([file, member]) =>
    sites.includes(file) || sites.includes(member?.site) ? file : [],
  );
}

/** Adds the ids of the canvases that it deletes to `dropped`. */
async function removeUnused(
  { db, blobs }: Store,
  before: PrunedWorkspace,
  dropped: string[],
): Promise<Omit<SweepResult, 'answered'>> {
  const { workspace } = before;
  const id = workspaceDoc(workspace);
  await storeChanges(db, before, () => finishPrunings(db, before));
  const pruned = (await PrunedWorkspace.read(db, workspace)) ?? before;

  const prefix = canvasDoc(workspace, '');
  const stored = (await db.docs.where('id').startsWith(prefix).toArray()).filter(({ deleted }) => !deleted);
  dropped.push(...stored.map(({ id }) => id).filter((canvas) => pruned.isCanvasUnused(canvas)));
  await dropDocuments(db, blobs, dropped);
  await markDeleted(db, dropped);
  const refs = (await db.refsOf(id).toArray()).filter(({ hash }) => pruned.isContentUnused(hash));
  await blobs.release(
    id,
    refs.map(({ hash }) => hash),
  );
  const records = await db.syncedDocs.where('id').startsWith(prefix).toArray();
  const received = [
    ...refs.flatMap(({ hash, synced }) => (synced ? shortHash(hash) : [])),
    ...records.flatMap(({ id, held }) =>
      pruned.isCanvasUnused(id) && (held ?? dropped.includes(id)) ? id : [],
    ),
  ];
  await storeChanges(db, pruned, () => pruned.prunings.noteRemoved(received));

  const deletions: SweepResult['deletions'] = {};
  for (const doc of [id, ...stored.map(({ id }) => id)]) {
    const deleted = await compactAndListDeletions(db, doc);
    if (deleted) deletions[doc] = deleted;
  }
  for (const record of [...records, ...(await db.syncedDocs.where({ id }).toArray())]) {
    const { held } = record;
    const deleted = deletions[record.id];
    if (held && pruned.isCanvasUnused(record.id))
      await db.syncedDocs.put({ ...record, held: undefined, waiting: undefined });
    else if (held && deleted)
      await db.syncedDocs.put({ ...record, held: stripDeleted(held, deleted) ?? held });
  }
  return {
    generation: (await db.docs.get(id))?.generation ?? 0,
    prunings: pruned.prunings.count,
    deletions,
    erased: pruned.erasedFiles,
    removed: [...refs.map(({ hash }) => shortHash(hash)), ...dropped, ...received],
  };
}

/**
 * Deletes what a pruning missed because an earlier release made it, or because another device changed the file
 * meanwhile.
 */
async function finishPrunings(db: Database, pruned: PrunedWorkspace): Promise<void> {
  const { workspace, table, prunings, prunedRevisions } = pruned;
  if (prunings.count === 0) prunings.add();
  eraseDuplicateRevisions(table);
  const erased = new Set(pruned.erasedFiles);
  // A file that was restored or typed in meanwhile is left for the device on which that happened to bring back.
  const isErased = (id: string): boolean =>
    erased.has(id) && !table.typed.get(id) && (table.records.get(id) ?? { deleted: true }).deleted === true;
  for (const { id, file } of table.proposals.value) if (isErased(file)) table.proposals.delete(id);
  deleteComments(table.doc, isErased);
  deletePageData(table.doc, isErased);
  for (const records of [table.records, table.canvases, table.restored])
    for (const { id } of records.value) if (isErased(id)) records.delete(id);

  for (const { id, revision } of table.canvases.value) {
    if (!prunedRevisions.has(revision) || prunings.starts.has(revision)) continue;
    // The canvas's starting content is still needed if a revision that was written without the canvas has yet to be
    // merged into it.
    const isMerged = table.index.value.byId.get(id)?.revision.canvas === revision;
    const hasKeptRevision = (table.index.value.revisions.get(id) ?? []).some(({ id }) =>
      prunings.kept.has(id),
    );
    if (isMerged && !hasKeptRevision && (await db.updatesOf(canvasDoc(workspace, revision)).count()) > 0)
      prunings.starts.set(revision, true);
  }
}

/** Makes sync upload again the blobs and canvases that another device has removed and this one still needs. */
async function resendRemoved(db: Database, pruned: PrunedWorkspace, answered: string[]): Promise<void> {
  const { workspace, table, prunings } = pruned;
  const id = workspaceDoc(workspace);
  const removed = new Set(
    [...prunings.removed].flatMap(([key, names]) => (answered.includes(key) ? [] : names)),
  );
  const hashes = [...neededContents(table)].filter((hash) => removed.has(shortHash(hash)));
  const changes = hashes.map((hash) => ({ key: [id, hash] as [string, string], changes: { synced: false } }));
  if ((await db.blobRefs.bulkUpdate(changes)) > 0) await append(db, id, NO_CHANGE);
  for (const { revision } of table.canvases.value) {
    const canvas = canvasDoc(workspace, revision);
    const record = removed.has(canvas) && (await db.syncedDocs.get(canvas));
    if (!record || (await db.updatesOf(canvas).count()) === 0) continue;
    const forgotten = mergeVectors(record.vector, record.forgotten);
    await db.syncedDocs.put({ ...record, seq: 0, vector: undefined, forgotten });
    await append(db, canvas, NO_CHANGE);
  }
}

/** An empty update. Appending it makes sync look at a document, since sync skips those without a new row. */
const NO_CHANGE = Y.encodeStateAsUpdate(new Y.Doc());

/** Stores what a job changes in the workspace's document. Call it inside `writeDirectly`. */
export async function storeChanges(
  db: Database,
  { workspace, table }: PrunedWorkspace,
  job: () => unknown,
): Promise<void> {
  const updates: Uint8Array[] = [];
  const keep = (update: Uint8Array): void => void updates.push(update);
  table.doc.on('update', keep);
  await job();
  table.doc.off('update', keep);
  if (updates.length > 0) await append(db, workspaceDoc(workspace), Y.mergeUpdates(updates));
}

async function append(db: Database, doc: string, data: Uint8Array): Promise<void> {
  await db.docs.update(doc, { seq: await db.updates.add({ doc, data }) });
}

/** Compacts a document's log, and returns its deleted items. A damaged document is left as it is. */
async function compactAndListDeletions(db: Database, id: string): Promise<Uint8Array | undefined> {
  const seq = (await db.updatesOf(id).primaryKeys()).at(-1);
  const doc = documentFrom(await storedUpdates(db, id));
  if (!doc || seq === undefined) return undefined;
  await db.updatesOf(id).delete();
  await db.updates.put({ seq, doc: id, data: Y.encodeStateAsUpdate(doc) });
  return deletionsIn(doc);
}

/** A pruning is merged inside a transaction, which cannot download, so the large contents that it needs come first. */
import * as Y from 'yjs';
import { isEditable } from '$lib/domain/files';
import { workspaceDoc, workspaceIdOf } from '../documents/document-ids';
import { FileTable } from '../documents/file-table';
import { addsPruning, revisionsKeptBy, shortHash } from '../documents/prunings';
import { erasedInUse } from '../merge/orphaned-revisions';
import { documentFrom, storedUpdates } from '../read-document';
import type { Store } from '../store';
import { PrunedWorkspace } from '../sweep/pruned-workspace';
import { generationOf } from './documents';
import type { Entry } from './entries';

/** Downloads a content unless this device has it. */
type Download = (hash: string) => Promise<unknown>;

/**
 * Downloads the texts that incoming prunings have kept, for the files whose text this device has. The merge moves this
 * device's work on those files onto the kept texts.
 */
export async function prefetchKept(store: Store, entries: Entry[], download: Download): Promise<void> {
  const { db, blobs } = store;
  const large = entries.flatMap((entry) => entry.blobs.flatMap((blob) => ('data' in blob ? [] : blob.hash)));
  if (large.length === 0) return;
  for (const { doc, generation, update } of entries) {
    const workspace = workspaceIdOf(doc) ?? '';
    const kept = update && doc === workspaceDoc(workspace) ? revisionsKeptBy(update) : [];
    if (kept.length === 0 || generation !== (await generationOf(store, doc))) continue;
    const { table, prunings } = (await PrunedWorkspace.read(db, workspace)) ?? {};
    for (const id of kept.filter((id) => !prunings?.kept.has(id))) {
      const [file = '', , label] = id.split('.');
      const hash = large.find((hash) => shortHash(hash) === label);
      const last = table?.index.value.byId.get(file)?.revision;
      const base = last && isEditable(last) && table?.revisions.chain(last)[0]?.hash;
      if (!hash || !base || !(await blobs.row(base))) continue;
      await db.write(() => db.blobRefs.put({ doc, hash, synced: true }));
      await download(hash);
    }
  }
}

/** Downloads the contents of files that another device erased while they were in use here. The merge restores them. */
export async function prefetchErased(store: Store, entries: Entry[], download: Download): Promise<void> {
  const pruned = entries.filter(
    ({ doc, update }) => doc.startsWith(workspaceDoc('')) && update && addsPruning(update),
  );
  for (const id of new Set(pruned.map(({ doc }) => doc))) {
    const [stored, generation] = await Promise.all([storedUpdates(store.db, id), generationOf(store, id)]);
    const doc = stored.length > 0 && documentFrom(stored);
    if (!doc) continue;
    const arriving = entries.flatMap((entry) =>
      entry.doc === id && entry.generation === generation ? (entry.update ?? []) : [],
    );
    const [before, merged] = [new FileTable(doc), new Y.Doc()];
    merged.transact(() => [...stored, ...arriving].forEach((update) => Y.applyUpdate(merged, update)));
    for (const { revision } of erasedInUse(before, new FileTable(merged))) {
      const [whole] = before.revisions.chain(revision);
      if (whole) await download(whole.hash);
    }
  }
}

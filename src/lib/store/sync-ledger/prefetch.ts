/** A pruning is merged in a transaction, which cannot fetch. The large contents that the merge needs are fetched first. */
import * as Y from 'yjs';
import { isEditable } from '$lib/domain/files';
import type { Entry } from '$lib/sync/replication/batch';
import { ignoreDamage } from '$lib/sync/vault/vault';
import { workspaceDoc, workspaceIdOf } from '../documents/document-ids';
import { FileTable } from '../documents/file-table';
import { addsPruning, revisionsKeptBy, shortHash } from '../documents/prunings';
import { erasedInUse } from '../merge/orphaned-revisions';
import { documentFrom, storedUpdates } from '../read-document';
import type { Store } from '../store';
import { PrunedWorkspace } from '../sweep/pruned-workspace';
import { generationOf } from './documents';

/** The texts that arriving prunings have kept, of the files whose text this device has. Its work on those is moved onto them. */
export async function fetchKept({ db, blobs }: Store, entries: Entry[]): Promise<void> {
  const large = entries.flatMap((entry) => entry.blobs.flatMap((blob) => ('data' in blob ? [] : blob.hash)));
  if (large.length === 0) return;
  for (const { doc, generation, update } of entries) {
    const workspace = workspaceIdOf(doc) ?? '';
    const kept = update && doc === workspaceDoc(workspace) ? revisionsKeptBy(update) : [];
    if (kept.length === 0 || generation !== (await generationOf(db, doc))) continue;
    const { table, prunings } = (await PrunedWorkspace.read(db, workspace)) ?? {};
    for (const id of kept.filter((id) => !prunings?.kept.has(id))) {
      const [file = '', , label] = id.split('.');
      const hash = large.find((hash) => shortHash(hash) === label);
      const last = table?.index.value.byId.get(file)?.revision;
      const base = last && isEditable(last) && table?.revisions.chain(last)[0]?.hash;
      if (!hash || !base || !(await blobs.row(base))) continue;
      await db.write(() => db.blobRefs.put({ doc, hash, synced: true }));
      await blobs.obtain(hash).catch(ignoreDamage);
    }
  }
}

/** The contents of the files that arrive as erased, and that are to come back as they were in use meanwhile. */
export async function fetchErased({ db, blobs }: Store, entries: Entry[]): Promise<void> {
  const pruned = entries.filter(
    ({ doc, update }) => doc.startsWith(workspaceDoc('')) && update && addsPruning(update),
  );
  for (const id of new Set(pruned.map(({ doc }) => doc))) {
    const [stored, generation] = await Promise.all([storedUpdates(db, id), generationOf(db, id)]);
    const doc = stored.length > 0 && documentFrom(stored);
    if (!doc) continue;
    const arriving = entries.flatMap((entry) =>
      entry.doc === id && entry.generation === generation ? (entry.update ?? []) : [],
    );
    const [before, merged] = [new FileTable(doc), new Y.Doc()];
    merged.transact(() => [...stored, ...arriving].forEach((update) => Y.applyUpdate(merged, update)));
    for (const { revision } of erasedInUse(before, new FileTable(merged))) {
      const [whole] = before.revisions.chain(revision);
      if (whole) await blobs.obtain(whole.hash).catch(ignoreDamage);
    }
  }
}

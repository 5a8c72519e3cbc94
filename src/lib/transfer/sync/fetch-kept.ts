import { isEditable } from '$lib/domain/files';
import { workspaceDoc, workspaceIdOf } from '$lib/store/document-ids';
import { keptBy, labelOf } from '$lib/store/prunings';
import type { Store } from '$lib/store/store';
import { Unused } from '$lib/store/unused';
import type { Entry } from './batch';
import { generationOf } from './ledger';
import { ignoreDamage } from './vault';

/**
 * Fetches the large texts that arriving prunings have kept, of the files whose text this device has. It may have
 * worked on those, and that work is moved onto the kept text in a transaction, which cannot fetch.
 */
export async function fetchKept({ db, blobs }: Store, entries: Entry[]): Promise<void> {
  const large = entries.flatMap((entry) => entry.blobs.flatMap((blob) => ('data' in blob ? [] : blob.hash)));
  if (large.length === 0) return;
  for (const { doc, generation, update } of entries) {
    const workspace = workspaceIdOf(doc) ?? '';
    const kept = update && doc === workspaceDoc(workspace) ? keptBy(update) : [];
    if (kept.length === 0 || generation !== (await generationOf(db, doc))) continue;
    const { table, prunings } = (await Unused.read(db, workspace)) ?? {};
    for (const id of kept.filter((id) => !prunings?.kept.has(id))) {
      const [file = '', , label] = id.split('.');
      const hash = large.find((hash) => labelOf(hash) === label);
      const last = table?.index.value.byId.get(file)?.revision;
      const base = last && isEditable(last) && table?.revisions.chain(last)[0]?.hash;
      if (!hash || !base || !(await blobs.row(base))) continue;
      await db.write(() => db.blobRefs.put({ doc, hash, synced: true }));
      await blobs.obtain(hash).catch(ignoreDamage);
    }
  }
}

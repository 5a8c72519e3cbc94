/**
 * Merges what two tabs or devices wrote concurrently to a file that has no canvas. Every device computes the same
 * revision, so it is safe for several to do it.
 */
import { isEditable, type Revision } from '$lib/domain/files';
import { isProse, startMerge } from '../merging/merge';
import { commonAncestor, headsOf } from './ancestry';
import { addProposal } from './store-proposals';
import type { Volume } from './volume';

/** Call it inside the volume's queue. */
export async function mergeForks(volume: Volume, id: string): Promise<void> {
  const revisions = (): Revision[] => volume.table.index.value.revisions.get(id) ?? [];
  // A revision that came from a canvas was already merged there, by Yjs or as a proposal.
  for (const other of headsOf(revisions())
    .slice(0, -1)
    .filter(({ canvas }) => !canvas))
    await mergeInto(volume, id, other, revisions());
}

async function mergeInto(volume: Volume, id: string, other: Revision, revisions: Revision[]): Promise<void> {
  const { store, table } = volume;
  const file = volume.file(id);
  const last = file.revision;
  if (!isEditable(last) || !isEditable(other))
    return table.revisions.put({ ...last, merged: [...(last.merged ?? []), other.id] });

  const shared = commonAncestor(revisions, last, other);
  const base = shared && isEditable(shared) ? await store.blobs.text(shared.hash) : '';
  const [present, incoming] = await Promise.all([store.blobs.text(last.hash), store.blobs.text(other.hash)]);
  const { text, clashes } = (await startMerge(base, present, incoming, isProse(file)))();
  await store.atomically(async () => {
    await volume.snapshot(id, text, other.author, { parent: last, merged: [other.id] });
    if (clashes.length > 0)
      await addProposal(volume, text, clashes, { file: id, author: other.author, source: 'device' });
  });
}

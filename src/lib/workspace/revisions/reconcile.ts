import { headsOf } from './ancestry';
import { mergeConcurrentRevisions } from './concurrent-revisions';
import { mergeForks } from './forks';
import type { Volume } from './volume';

/** Merges into each file what other tabs and devices wrote to it. Call it inside the volume's queue. */
export async function reconcile(volume: Volume): Promise<void> {
  const { table } = volume;
  for (const canvas of table.canvases.value)
    if (mergeConcurrentRevisions(table, canvas)) await volume.snapshotCanvas(canvas.id);
  for (const [id, revisions] of table.index.value.revisions)
    if (!table.canvases.get(id) && headsOf(revisions).length > 1) await mergeForks(volume, id);
}

import { headsOf } from './ancestry';
import { mergeForks } from './forks';
import { adoptStrays } from './strays';
import type { Volume } from './volume';

/** Brings each file together with what other tabs and devices wrote to it. Call it inside the volume's queue. */
export async function reconcile(volume: Volume): Promise<void> {
  const { table } = volume;
  for (const canvas of table.canvases.value) if (adoptStrays(table, canvas)) await volume.gather(canvas.id);
  for (const [id, revisions] of table.index.value.revisions)
    if (!table.canvases.get(id) && headsOf(revisions).length > 1) await mergeForks(volume, id);
}

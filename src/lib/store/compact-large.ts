import { WorkerClient } from '$lib/base/worker';
import { replaceRows, type compactUpdates } from './compaction';
import type { Database, UpdateRow } from './database';

/** Compacts these rows in a worker. If another tab has rewritten any of them meanwhile, it leaves the log as it is. */
export async function compactLarge(db: Database, rows: UpdateRow[]): Promise<void> {
  const worker = new Worker(new URL('./compaction.worker.ts', import.meta.url), { type: 'module' });
  const client = new WorkerClient<typeof compactUpdates>(worker, {
    loadError: 'The log could not be compacted.',
  });
  const data = await client.callOnce((compact) => compact(rows.map((row) => row.data)));
  await db.write(async () => {
    const now = await db.updates.bulkGet(rows.map(({ seq }) => seq));
    if (rows.every((row, at) => now[at] && indexedDB.cmp(row.data, now[at].data) === 0))
      await replaceRows(db, rows, data);
  });
}

import { WorkerClient } from '$lib/base/worker';
import type { TableService } from './table-service';

export function startTableWorker(): WorkerClient<TableService> {
  const worker = new Worker(new URL('./table.worker.ts', import.meta.url), { type: 'module' });
  return new WorkerClient(worker, {
    loadError: 'The table viewer could not be loaded. Try again while online.',
  });
}

import { WorkerClient } from '$lib/base/worker';
import type { ImportBatch } from './read';
import type { Reader } from './read.worker';

/** Reads exports off the main thread, one batch ahead of the caller. An abort ends it at once, even mid-record. */
export async function* readInWorker(files: File[], signal: AbortSignal): AsyncGenerator<ImportBatch> {
  const worker = new Worker(new URL('./read.worker.ts', import.meta.url), { type: 'module' });
  const loadError = 'The reader could not be loaded. Try again while online.';
  const client = new WorkerClient<Reader>(worker, { loadError, signal });
  // A failure is returned and not thrown, because nothing awaits the next batch while the caller is busy.
  const next = (): Promise<ImportBatch | Error | undefined> =>
    client.call((reader) => reader.next()).catch((error: Error) => (signal.aborted ? undefined : error));
  try {
    // If this fails, so does the first batch.
    client.call((reader) => reader.open(files)).catch(() => undefined);
    for (let coming = next(); !signal.aborted;) {
      const batch = await coming;
      if (batch instanceof Error) throw batch;
      if (!batch) return;
      coming = next();
      yield batch;
    }
  } finally {
    client.terminate();
  }
}

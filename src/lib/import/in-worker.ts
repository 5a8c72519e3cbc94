import { wrap } from 'comlink';
import type { ImportBatch } from './read';
import type { Reader } from './read.worker';

/** Reads exports off the main thread, one batch ahead of the caller. An abort ends it at once, even mid-record. */
export async function* readInWorker(files: File[], signal: AbortSignal): AsyncGenerator<ImportBatch> {
  const worker = new Worker(new URL('./read.worker.ts', import.meta.url), { type: 'module' });
  const reader = wrap<Reader>(worker);
  // Racing each batch against one lasting promise would keep every batch in memory.
  let settle: (outcome?: ImportBatch | Error) => void;
  const next = (): Promise<ImportBatch | Error | undefined> =>
    new Promise((resolve) => {
      settle = resolve;
      reader.next().then(resolve, resolve);
    });
  worker.onerror = () => settle(new Error('The reader could not be loaded. Try again while online.'));
  signal.addEventListener('abort', () => settle());
  try {
    void reader.open(files);
    for (let coming = next(); !signal.aborted;) {
      const batch = await coming;
      if (batch instanceof Error) throw batch;
      if (!batch) return;
      coming = next();
      yield batch;
    }
  } finally {
    worker.terminate();
  }
}

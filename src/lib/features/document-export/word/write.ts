import { WorkerClient } from '$lib/base/worker';
import type { Writer } from '../document';
import type { DocxWorker } from './docx.worker';

/** This module and its worker are the engine `word-export`. */
export const writeWord: Writer = (document, { signal }) => {
  const worker = new Worker(new URL('./docx.worker.ts', import.meta.url), { type: 'module' });
  const client = new WorkerClient<DocxWorker>(worker, {
    loadError: 'The writer of Word documents could not be loaded.',
    signal,
  });
  return client.callOnce((write) => write(document));
};

import type { Remote } from 'comlink';
import { messageOf } from '$lib/base/errors';
import { WorkerClient } from '$lib/base/worker';
import type { readers } from './readers';

const TIME_LIMIT_MS = 120_000;

/** Runs one of the readers off the main thread. `path` only names the file in an error. */
export async function extract<T>(
  path: string,
  job: (remote: Remote<typeof readers>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = new Worker(new URL('./extract.worker.ts', import.meta.url), { type: 'module' });
  const client = new WorkerClient<typeof readers>(worker, {
    loadError: 'The reader could not be loaded. Try again while online.',
    timeout: { ms: TIME_LIMIT_MS, error: 'Reading it took more than the limit of two minutes.' },
    signal,
  });
  return client.callOnce(job).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw new Error(`${path} cannot be read. ${messageOf(cause)}`, { cause });
  });
}

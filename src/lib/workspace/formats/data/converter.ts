import { WorkerClient } from '$lib/base/worker';
import type { Converter } from './convert.worker';

/** Starts the worker that converts files off the main thread. The caller terminates it. */
export function startConverter(signal: AbortSignal): WorkerClient<Converter> {
  const worker = new Worker(new URL('./convert.worker.ts', import.meta.url), { type: 'module' });
  return new WorkerClient(worker, {
    loadError: 'The converter could not be loaded. Try again while online.',
    signal,
  });
}

import { proxy } from 'comlink';
import type { Bytes } from '$lib/base/bytes';
import { WorkerClient } from '$lib/base/worker';
import type { PackedFile } from '$lib/workspace/files/add-folder';
import type { ArchiveWorker } from './archive.worker';
import type { Listing } from './unpack';

export function startWorker(signal: AbortSignal): WorkerClient<ArchiveWorker> {
  const worker = new Worker(new URL('./archive.worker.ts', import.meta.url), { type: 'module' });
  return new WorkerClient(worker, { loadError: 'The zip reader could not be loaded. Reload Easel.', signal });
}

export function listInWorker(bytes: Bytes, signal: AbortSignal): Promise<Listing> {
  return startWorker(signal).callOnce((api) => api.list(bytes));
}

export function unpackInWorker(
  bytes: Bytes,
  onprogress: (share: number) => void,
  signal: AbortSignal,
): Promise<PackedFile[]> {
  return startWorker(signal).callOnce((api) => api.unpack(bytes, proxy(onprogress)));
}

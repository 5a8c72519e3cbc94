/** Compares files without holding up the page. */
import type { Bytes } from '$lib/base/bytes';
import { WorkerClient } from '$lib/base/worker';
import type { PatchFile, PatchOptions } from './git-format';
import type { Block } from './hunks';
import { JOBS } from './jobs';

/** Comparing this many bytes takes a few milliseconds. More go to a worker. */
const ON_MAIN_THREAD = 150_000;

/** A patch of these files, in their order and in the format of `git diff`. */
export function patchOf(files: PatchFile[], options: PatchOptions = {}): Promise<Bytes> {
  const size = files.reduce(
    (sum, { before, after }) => sum + (before?.content.length ?? 0) + (after?.content.length ?? 0),
    0,
  );
  if (size <= ON_MAIN_THREAD) return JOBS.formatPatch(files, options);
  return startWorker().callOnce((jobs) => jobs.formatPatch(files, options));
}

export async function compareTexts(before: string, after: string): Promise<Block[]> {
  if (before.length + after.length <= ON_MAIN_THREAD) return JOBS.compareTexts(before, after);
  return startWorker().callOnce((jobs) => jobs.compareTexts(before, after));
}

function startWorker(): WorkerClient<typeof JOBS> {
  const worker = new Worker(new URL('./git-diff.worker.ts', import.meta.url), { type: 'module' });
  return new WorkerClient(worker, { loadError: 'The files could not be compared. Reload and try again.' });
}

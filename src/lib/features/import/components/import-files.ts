import type { App } from '$lib/app';
import { restorableKindOf } from '$lib/backup/recognise';
import { RestoreJob } from '$lib/features/backup/components/restore-job.svelte';
import { isRunning, jobs } from '$lib/ui/jobs/jobs.svelte';
import { ImportJob } from './import-job.svelte';

/** Restores each of Easel's own files and imports the others, replacing the reports of earlier jobs. */
export async function importFiles(app: App, files: File[]): Promise<void> {
  if (files.length === 0) return;
  const chosen = await Promise.all(files.map(async (file) => ({ file, kind: await restorableKindOf(file) })));
  for (const job of jobs.list) if (job.hasDetails && !isRunning(job)) jobs.remove(job);
  for (const { file, kind } of chosen) if (kind) void jobs.add(new RestoreJob(app, file, kind)).check();
  const exports = chosen.filter(({ kind }) => !kind).map(({ file }) => file);
  if (exports.length > 0) void jobs.add(new ImportJob(app, exports)).run();
}

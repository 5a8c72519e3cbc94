import type { JobControls } from '$lib/backup/layout';
import { messageOf } from '$lib/base/errors';
import { jobs, type AppJob, type Summary } from '$lib/ui/jobs/jobs.svelte';

const RUNNING = { state: 'running', text: 'Backing up…', label: 'Backup progress' } as const;

class BackupJob implements AppJob {
  readonly hasDetails = false;
  readonly abort = new AbortController();
  summary = $state.raw<Summary>(RUNNING);

  cancel(): void {
    this.abort.abort();
  }
}

/** Shows a backup's progress on every page. A failure, or a warning that `write` returns, stays on screen. */
export async function runBackup(write: (job: JobControls) => Promise<string | undefined>): Promise<void> {
  const job = jobs.add(new BackupJob());
  const { signal } = job.abort;
  const problem = await write({
    signal,
    onProgress: (done, total) => (job.summary = { ...RUNNING, progress: done / total }),
  }).catch((error: unknown) => !signal.aborted && `The backup could not be made. ${messageOf(error)}`);
  if (problem) job.summary = { state: 'failed', text: problem };
  else jobs.remove(job);
}

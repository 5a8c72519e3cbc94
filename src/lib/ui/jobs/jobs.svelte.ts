/** A job is an import, restore or backup. It belongs to the tab, so it continues when the user changes page. */
import { INTERRUPTED_JOB_KEY, hasJobs } from './has-jobs';

/** A job's status, for its line in the banner. */
export type Summary =
  | { state: 'running'; text: string; label: string; progress?: number }
  | { state: 'waiting' | 'done' | 'failed'; text: string };

export interface AppJob {
  readonly summary: Summary;
  /** True if the import page shows this job's details. */
  readonly hasDetails: boolean;
  cancel(): void;
}

export const isRunning = ({ summary }: AppJob): boolean => summary.state === 'running';

class Jobs {
  list = $state.raw<AppJob[]>([]);

  add<T extends AppJob>(job: T): T {
    this.list = [...this.list, job];
    hasJobs.set(true);
    return job;
  }

  remove(job: AppJob): void {
    this.list = this.list.filter((each) => each !== job);
  }
}

export const jobs = new Jobs();

addEventListener('beforeunload', (event) => {
  if (jobs.list.some(isRunning)) event.preventDefault();
});

addEventListener('pagehide', () => {
  if (jobs.list.some((job) => job.hasDetails && isRunning(job)))
    sessionStorage.setItem(INTERRUPTED_JOB_KEY, '');
});

if (INTERRUPTED_JOB_KEY in sessionStorage) {
  sessionStorage.removeItem(INTERRUPTED_JOB_KEY);
  const text = 'An import or restore was cut short. Choose its file again to get the rest.';
  jobs.add({ summary: { state: 'failed', text }, hasDetails: false, cancel: () => undefined });
}

/** Imports, restores and backups belong to the tab, so they go on whichever page is shown. */
import { hasJobs } from './has-jobs';

/** How a job stands, in one line. */
export type Summary =
  | { state: 'running'; text: string; label: string; progress?: number }
  | { state: 'waiting' | 'done' | 'failed'; text: string };

export interface AppJob {
  readonly summary: Summary;
  /** The import page shows it in full. */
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

import type { App } from '$lib/app';
import { BackupArchive, WrongPassphrase } from '$lib/backup/backup-archive';
import type { RestorableKind } from '$lib/backup/recognise';
import { planRestore, restore, type RestoreOptions, type RestoreReport } from '$lib/backup/restore';
import { planUnsavedWork } from '$lib/backup/unsaved-work/plan';
import { restoreUnsavedWork } from '$lib/backup/unsaved-work/restore';
import { messageOf } from '$lib/base/errors';
import { isQuotaError } from '$lib/store/database';
import type { AppJob, Summary } from '$lib/ui/jobs/jobs.svelte';
import { formatCount } from '$lib/ui/kit/format';

/** A backup file that has passed its checks and is ready to restore. */
interface Plan {
  /** The names of the items in the backup that have been deleted on this device. */
  deleted: string[];
  write(options: RestoreOptions): Promise<RestoreReport>;
}

type Step =
  | { name: 'checking' | 'writing'; progress?: number }
  | { name: 'locked'; error?: string }
  | { name: 'asking'; plan: Plan }
  | { name: 'done'; report: RestoreReport }
  /** `stored` counts the conversations that arrived, once writing had begun. */
  | { name: 'ended'; failure?: string; stored?: number };

/** The restoring of one file: checking it, asking the user what is needed, and writing it. */
export class RestoreJob implements AppJob {
  readonly hasDetails = true;
  readonly noun: string;
  step = $state.raw<Step>({ name: 'checking' });
  readonly #abort = new AbortController();

  constructor(
    private readonly app: App,
    readonly file: File,
    private readonly kind: RestorableKind,
  ) {
    this.noun = kind === 'backup' ? 'backup' : 'file of unsaved work';
  }

  get summary(): Summary {
    const { step, noun } = this;
    switch (step.name) {
      case 'checking':
      case 'writing': {
        const label = step.name === 'checking' ? `Checking the ${noun}` : 'Restoring';
        return { state: 'running', text: `${label}…`, label, progress: step.progress };
      }
      case 'locked':
      case 'asking':
        return { state: 'waiting', text: 'The restore is waiting for your answer.' };
      case 'done': {
        const { added, updated } = step.report.conversations;
        const text = `Imported ${formatCount(added + updated, 'conversation')} from the ${noun}.`;
        return { state: 'done', text };
      }
      case 'ended':
        return step.failure
          ? { state: 'failed', text: `The ${noun} could not be restored` }
          : { state: 'done', text: 'The restore was cancelled' };
    }
  }

  check(passphrase?: string): Promise<void> {
    return this.#run('checking', async (job) => {
      const plan = await this.#plan(job, passphrase);
      job.signal?.throwIfAborted();
      if (!plan) this.step = { name: 'locked' };
      else if (plan.deleted.length > 0) this.step = { name: 'asking', plan };
      else await this.write(plan, false);
    });
  }

  write(plan: Plan, revive: boolean): Promise<void> {
    return this.#run('writing', async (job) => {
      this.step = { name: 'done', report: await plan.write({ ...job, revive }) };
    });
  }

  cancel(): void {
    this.#abort.abort();
  }

  /** Undefined while the passphrase is missing. */
  async #plan(job: RestoreOptions, passphrase?: string): Promise<Plan | undefined> {
    const { app } = this;
    const { store } = app;
    if (this.kind === 'unsaved-work') {
      const plan = await planUnsavedWork(store, this.file);
      return { deleted: plan.deleted, write: (options) => restoreUnsavedWork(app, plan, options) };
    }
    const archive = await BackupArchive.open(this.file);
    if (archive.isEncrypted && passphrase === undefined) return undefined;
    const plan = await planRestore(store, archive, { ...job, passphrase });
    return { deleted: plan.deleted, write: (options) => restore(store, plan, options) };
  }

  async #run(name: 'checking' | 'writing', work: (job: RestoreOptions) => Promise<void>): Promise<void> {
    const { signal } = this.#abort;
    let stored = name === 'writing' ? 0 : undefined;
    this.step = { name };
    try {
      await this.app.store.showAsSaving(
        work({
          signal,
          onProgress: (done, total) => (this.step = { name, progress: done / total }),
          onStored: (count) => (stored = count),
        }),
      );
    } catch (error) {
      this.step =
        error instanceof WrongPassphrase
          ? { name: 'locked', error: error.message }
          : { name: 'ended', failure: signal.aborted ? undefined : failureOf(error), stored };
    }
  }
}

function failureOf(error: unknown): string {
  return isQuotaError(error) ? 'Storage is full.' : messageOf(error);
}

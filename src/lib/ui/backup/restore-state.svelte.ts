import { messageOf } from '$lib/domain/errors';
import type { Store } from '$lib/store/store';
import { Archive, WrongPassphrase } from '$lib/transfer/backup/archive';
import type { Job } from '$lib/transfer/backup/layout';
import { planRestore, restore, type RestorePlan, type RestoreReport } from '$lib/transfer/backup/restore';

type Step =
  | { name: 'checking' | 'writing'; progress?: number }
  | { name: 'locked'; error?: string }
  | { name: 'asking'; plan: RestorePlan }
  | { name: 'done'; report: RestoreReport }
  | { name: 'ended'; failure?: string; wrote: boolean };

/** One file's way from being chosen to being restored. */
export class RestoreState {
  step = $state.raw<Step>({ name: 'checking' });
  readonly #abort = new AbortController();

  constructor(
    private readonly store: Store,
    private readonly file: File,
  ) {}

  check(passphrase?: string): Promise<void> {
    return this.#run('checking', async (job) => {
      const archive = await Archive.open(this.file);
      if (archive.isEncrypted && passphrase === undefined) return void (this.step = { name: 'locked' });
      const plan = await planRestore(this.store, archive, { ...job, passphrase });
      job.signal?.throwIfAborted();
      if (plan.deleted.length > 0) this.step = { name: 'asking', plan };
      else await this.write(plan, false);
    });
  }

  write(plan: RestorePlan, revive: boolean): Promise<void> {
    return this.#run('writing', async (job) => {
      this.step = { name: 'done', report: await restore(this.store, plan, { ...job, revive }) };
    });
  }

  cancel(): void {
    this.#abort.abort();
  }

  async #run(name: 'checking' | 'writing', work: (job: Job) => Promise<void>): Promise<void> {
    const { signal } = this.#abort;
    this.step = { name };
    try {
      await work({ signal, onProgress: (done, total) => (this.step = { name, progress: done / total }) });
    } catch (error) {
      this.step =
        error instanceof WrongPassphrase
          ? { name: 'locked', error: error.message }
          : {
              name: 'ended',
              failure: signal.aborted ? undefined : messageOf(error),
              wrote: name === 'writing',
            };
    }
  }
}

import type { App } from '$lib/app';
import { readInWorker } from '$lib/import/in-worker';
import type { ImportReport } from '$lib/import/report';
import { importBatches } from '$lib/import/run';
import type { AppJob, Summary } from '$lib/ui/jobs/jobs.svelte';
import { formatCount } from '$lib/ui/kit/format';

type Stage =
  | { kind: 'running'; progress?: number; count: number }
  | { kind: 'done'; report: ImportReport; cancelled: boolean };

/** The import of other products' exports. */
export class ImportJob implements AppJob {
  readonly hasDetails = true;
  stage = $state.raw<Stage>({ kind: 'running', count: 0 });
  #controller = new AbortController();

  constructor(
    private readonly app: App,
    private readonly files: File[],
  ) {}

  get summary(): Summary {
    const { stage } = this;
    if (stage.kind === 'running') {
      const text = `Importing… ${formatCount(stage.count, 'conversation')} so far`;
      return { state: 'running', text, label: 'Import', progress: stage.progress };
    }
    const { added, failure, unreadable, skipped } = stage.report;
    const text = `Imported ${formatCount(added, 'conversation')}.`;
    if (failure) return { state: 'failed', text: `${text} ${failure}` };
    if (unreadable.length + skipped.length === 0) return { state: 'done', text };
    return { state: 'failed', text: `${text} Not everything could be read.` };
  }

  /** With `bringBack`, it also imports what the user had deleted. */
  async run(bringBack = false): Promise<void> {
    this.#controller = new AbortController();
    this.stage = { kind: 'running', count: 0 };
    const { signal } = this.#controller;
    const report = await this.app.store.showAsSaving(
      importBatches(this.app, readInWorker(this.files, signal), {
        bringBack,
        onProgress: (progress, { added, updated, unchanged }) =>
          (this.stage = { kind: 'running', progress, count: added + updated + unchanged }),
      }),
    );
    this.stage = { kind: 'done', report, cancelled: signal.aborted };
  }

  cancel(): void {
    this.#controller.abort();
  }
}

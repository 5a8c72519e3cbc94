import type { App } from '$lib/app';
import { readInWorker } from '$lib/transfer/importers/in-worker';
import { importBatches, type Report } from '$lib/transfer/importers/run';

type Stage =
  | { kind: 'idle' }
  | { kind: 'running'; progress?: number; count: number }
  | { kind: 'done'; report: Report; cancelled: boolean };

const states = new WeakMap<App, ImportState>();

/** It outlives the page, so the user can read what has arrived while the rest is imported. */
export class ImportState {
  stage = $state.raw<Stage>({ kind: 'idle' });
  #files: File[] = [];
  #controller = new AbortController();

  static of(app: App): ImportState {
    const state = states.get(app) ?? new ImportState(app);
    states.set(app, state);
    return state;
  }

  private constructor(readonly app: App) {}

  async start(files: File[], bringBack = false): Promise<void> {
    if (files.length === 0 || this.stage.kind === 'running') return;
    this.#files = files;
    this.#controller = new AbortController();
    this.stage = { kind: 'running', count: 0 };
    const { signal } = this.#controller;
    const report = await importBatches(this.app, readInWorker(files, signal), {
      bringBack,
      onProgress: (progress, { added, updated, unchanged }) =>
        (this.stage = { kind: 'running', progress, count: added + updated + unchanged }),
    });
    this.stage = { kind: 'done', report, cancelled: signal.aborted };
  }

  /** Imports the same files again, with the conversations that the user had deleted. */
  bringBack(): Promise<void> {
    return this.start(this.#files, true);
  }

  cancel(): void {
    this.#controller.abort();
  }
}

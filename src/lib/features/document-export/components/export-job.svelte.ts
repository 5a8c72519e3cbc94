import type { WorkspaceFile } from '$lib/domain/files';
import { baseName, withoutExtension } from '$lib/domain/paths';
import { idleUntil } from '$lib/ui/kit/actions';
import { download } from '$lib/ui/kit/download';
import { Job } from '$lib/ui/kit/job.svelte';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { WriteOptions } from '../document';
import type { ExportFormat } from '../formats';

/** One export that the user asked for. It goes on while they look at another file. */
export class ExportJob {
  readonly job = new Job();
  /** The name of the download. */
  readonly name: string;
  step = $state('');
  notes = $state.raw<string[]>([]);

  constructor(
    private readonly workspace: Workspace,
    readonly file: WorkspaceFile,
    readonly format: ExportFormat,
    private readonly onClose: () => void,
  ) {
    this.name = `${withoutExtension(baseName(file.path))}.${format.extension}`;
  }

  async start(): Promise<void> {
    const { file, format, name } = this;
    await this.#run(async (options) => {
      const { exportDocument } = await import('../export-document');
      const { bytes, notes } = await exportDocument(this.workspace, file, format, options);
      download(name, new Blob([bytes]));
      return notes;
    });
  }

  async print(): Promise<void> {
    await this.#run(async (options) => {
      const [{ prepareFile }, { printDocument }] = await Promise.all([
        import('../export-document'),
        import('../print'),
      ]);
      const { document, notes } = await prepareFile(this.workspace, this.file, options);
      options.signal.throwIfAborted();
      await printDocument(document);
      return notes;
    });
  }

  /** Cancels the export, or dismisses what it had to say. */
  close(): void {
    this.job.cancel();
    this.onClose();
  }

  #run(work: (options: WriteOptions) => Promise<string[]>): Promise<void> {
    this.step = '';
    const running = this.job.run(async (signal) => {
      const notes = await work({ signal, onProgress: (step) => signal.aborted || (this.step = step) });
      if (signal.aborted) return;
      this.notes = notes;
      if (notes.length === 0) this.onClose();
    });
    return idleUntil(running);
  }
}

/** The exports of a conversation that are under way, or have something to say. */
class Exports {
  jobs = $state.raw<ExportJob[]>([]);

  constructor(private readonly workspace: Workspace) {}

  /** Those under way go on, and the others are dismissed. */
  async start(file: WorkspaceFile, format: ExportFormat): Promise<void> {
    const running = this.jobs.filter(({ job }) => job.busy);
    if (running.some((each) => each.file.id === file.id && each.format === format)) return;
    const added = new ExportJob(this.workspace, file, format, () => {
      this.jobs = this.jobs.filter((each) => each !== added);
    });
    this.jobs = [...running, added];
    await added.start();
  }
}

const byView = new WeakMap<ConversationView, Exports>();

export function exportsOf(view: ConversationView): Exports {
  const exports = byView.get(view) ?? new Exports(view.session.workspace);
  byView.set(view, exports);
  return exports;
}

import type { WorkspaceFile } from '$lib/domain/files';
import { baseName, withoutExtension } from '$lib/domain/paths';
import { idleUntil } from '$lib/ui/kit/actions';
import { download } from '$lib/ui/kit/download';
import { Job } from '$lib/ui/kit/job.svelte';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { WriteOptions } from '../document';
import type { ExportFormat } from '../formats';

interface ExportRequest {
  file: WorkspaceFile;
  format: ExportFormat;
  /** The name of the download. */
  name: string;
}

/** The export that the user last asked for in a conversation. It goes on while they look at another file. */
export class ExportJob {
  readonly job = new Job();
  /** Set for as long as there is something to say about it. */
  request = $state.raw<ExportRequest>();
  step = $state('');
  notes = $state.raw<string[]>([]);

  constructor(private readonly workspace: Workspace) {}

  async start(file: WorkspaceFile, format: ExportFormat): Promise<void> {
    if (this.job.busy && this.request?.file.id === file.id && this.request.format === format) return;
    const name = `${withoutExtension(baseName(file.path))}.${format.extension}`;
    this.request = { file, format, name };
    await this.#run(async (options) => {
      const { exportDocument } = await import('../export-document');
      const { bytes, notes } = await exportDocument(this.workspace, file, format, options);
      download(name, new Blob([bytes]));
      return notes;
    });
  }

  async print(file: WorkspaceFile): Promise<void> {
    await this.#run(async (options) => {
      const [{ prepareFile }, { printDocument }] = await Promise.all([
        import('../export-document'),
        import('../print'),
      ]);
      const { document, notes } = await prepareFile(this.workspace, file, options);
      options.signal.throwIfAborted();
      await printDocument(document);
      return notes;
    });
  }

  /** Cancels the export, or dismisses what it had to say. */
  close(): void {
    this.job.cancel();
    this.request = undefined;
  }

  #run(work: (options: WriteOptions) => Promise<string[]>): Promise<void> {
    this.step = '';
    const running = this.job.run(async (signal) => {
      const notes = await work({ signal, onProgress: (step) => signal.aborted || (this.step = step) });
      if (signal.aborted) return;
      this.notes = notes;
      if (notes.length === 0) this.request = undefined;
    });
    return idleUntil(running);
  }
}

const jobs = new WeakMap<ConversationView, ExportJob>();

export function exportJobOf(view: ConversationView): ExportJob {
  const job = jobs.get(view) ?? new ExportJob(view.session.workspace);
  jobs.set(view, job);
  return job;
}

import { messageOf } from '$lib/base/errors';
import { DEFAULT_EXPORT_FORMAT, type ExportFormat } from '$lib/export/exporters';
import { readTranscript, type ExportServices } from '$lib/export/read-transcript';
import { writeTranscript } from '$lib/export/write-transcript';
import { download } from '$lib/ui/kit/download';
import type { Session } from '$lib/workspace/session';

/** The choices of the export dialog, and the export under way. */
export class ExportState {
  format: ExportFormat = $state(DEFAULT_EXPORT_FORMAT);
  toolDetails = $state(true);
  timestamps = $state(true);
  busy = $state(false);
  /** Set only once an export has proved long enough to need it. */
  progress: { done: number; total: number } | undefined = $state.raw();
  failure = $state('');
  readonly #controller = new AbortController();

  /** True when the file was handed to the browser. */
  async download(services: ExportServices, session: Session): Promise<boolean> {
    this.busy = true;
    this.failure = '';
    try {
      const file = await writeTranscript(await readTranscript(services, session), {
        format: this.format,
        toolDetails: this.toolDetails,
        timestamps: this.timestamps,
        signal: this.#controller.signal,
        onProgress: (done, total) => (this.progress = { done, total }),
      });
      download(file.name, file);
      return true;
    } catch (error) {
      this.failure = messageOf(error);
      return false;
    } finally {
      this.busy = false;
      this.progress = undefined;
    }
  }

  cancel(): void {
    this.#controller.abort();
  }
}

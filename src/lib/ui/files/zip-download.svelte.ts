import type { Workspace } from '$lib/workspace/files/workspace';
import { download } from '../kit/download';
import { formatCount } from '../kit/format';
import { Job } from '../kit/job.svelte';
import { toast } from '../kit/toast';
import { warnKeysRemoved } from './keys-removed';

/** A zip that is made sooner shows no progress, which would only flash. */
const SLOW_MS = 300;

const byWorkspace = new WeakMap<Workspace, ZipDownload>();

/** Download all. It belongs to the workspace, so it goes on while the drawer is closed. */
export class ZipDownload {
  readonly job = new Job();
  progress = $state.raw<{ done: number; total: number }>();
  isSlow = $state(false);

  static of(workspace: Workspace): ZipDownload {
    const zip = byWorkspace.get(workspace) ?? new ZipDownload(workspace);
    byWorkspace.set(workspace, zip);
    return zip;
  }

  private constructor(private readonly workspace: Workspace) {}

  async start(): Promise<void> {
    [this.progress, this.isSlow] = [undefined, false];
    const slow = setTimeout(() => (this.isSlow = true), SLOW_MS);
    await this.job.run(async (signal) => {
      const { zipWorkspace } = await import('$lib/export/zip-workspace');
      const onProgress = (done: number, total: number): void => void (this.progress = { done, total });
      const { blob, redacted, lack } = await zipWorkspace(this.workspace, { signal, onProgress });
      signal.throwIfAborted();
      download('files.zip', blob);
      warnKeysRemoved(redacted);
      if (lack) toast(`The zip lacks ${formatCount(lack.count, 'file')}. ${lack.reason}`);
    });
    clearTimeout(slow);
    if (this.job.error) toast(this.job.error, { kind: 'error' });
  }
}

import type { Bytes } from '$lib/base/bytes';
import type { WorkspaceFile } from '$lib/domain/files';
import { asAction } from '$lib/ui/kit/actions';
import { formatCount } from '$lib/ui/kit/format';
import { Job } from '$lib/ui/kit/job.svelte';
import { toast } from '$lib/ui/kit/toast';
import { removeFolder, type AddedFolder } from '$lib/workspace/files/add-folder';
import type { Workspace } from '$lib/workspace/files/workspace';
import { unpackInWorker } from '../client';
import { saveExtracted } from '../extract';

const extractions = new WeakMap<Workspace, Record<string, Extraction>>();

/** The state of Extract for one zip. It outlives the viewer, so Undo is still there after a look at the new files. */
export class Extraction {
  readonly job = new Job();
  progress = $state(0);
  folder = $state.raw<AddedFolder>();

  static of(workspace: Workspace, { revision }: WorkspaceFile): Extraction {
    const known = extractions.get(workspace) ?? {};
    extractions.set(workspace, known);
    return (known[revision.id] ??= new Extraction(workspace));
  }

  private constructor(private readonly workspace: Workspace) {}

  async start(zip: WorkspaceFile, read: () => Promise<Bytes>): Promise<void> {
    if (this.job.busy) return;
    this.progress = 0;
    await asAction(() =>
      this.job.run(async (signal) => {
        const files = await unpackInWorker(await read(), (share) => (this.progress = share), signal);
        this.folder = await saveExtracted(this.workspace, zip, files, signal);
      }),
    );
  }

  async undo(): Promise<void> {
    const { folder } = this;
    if (!folder) return;
    this.folder = undefined;
    const kept = await removeFolder(this.workspace, folder);
    toast(
      kept > 0
        ? `Removed the extracted files, except ${formatCount(kept, 'file')} that changed since.`
        : 'Removed the extracted files.',
    );
  }
}

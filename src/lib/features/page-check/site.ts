/** The workspace as it was when a check was asked for. The check sees no later change, so what runs is what was approved. */
import type { Bytes } from '$lib/base/bytes';
import { buildPage, type Page } from '$lib/sandbox/preview/build/build-page';
import { fileAt, type FileListing } from '$lib/workspace/files/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import { scriptText } from '$lib/workspace/scripts/script-text';

export class Site implements FileListing {
  readonly files: FileListing['files'];

  constructor(private readonly workspace: Workspace) {
    this.files = { value: workspace.files.value };
  }

  readonly read = async (path: string): Promise<Bytes | undefined> => {
    const file = fileAt(this, path);
    return file && this.workspace.volume.store.blobs.get(file.revision.hash);
  };

  async text(path: string): Promise<string> {
    return scriptText((await this.read(path)) ?? new Uint8Array());
  }

  async build(path: string, signal: AbortSignal): Promise<Page> {
    return buildPage(path, await this.text(path), this.read, { signal });
  }
}

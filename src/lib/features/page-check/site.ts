/** The workspace as it was when a check was asked for. The check sees no later change, so what runs is what was approved. */
import type { Bytes } from '$lib/base/bytes';
import type { WorkspaceFile } from '$lib/domain/files';
import { decodePath } from '$lib/domain/links';
import { buildPage, type Page } from '$lib/sandbox/preview/build/build-page';
import type { Workspace } from '$lib/workspace/files/workspace';
import { scriptText } from '$lib/workspace/scripts/script-text';

export class Site {
  readonly #files: readonly WorkspaceFile[];

  constructor(private readonly workspace: Workspace) {
    this.#files = workspace.files.value;
  }

  find(path: string): WorkspaceFile | undefined {
    const wanted = path.normalize('NFC');
    const files = this.#files;
    return (
      files.find((file) => file.path === wanted) ?? files.find((file) => decodePath(file.path) === wanted)
    );
  }

  /** The file that a link leads to. A folder stands for its index.html. */
  linked(path: string): WorkspaceFile | undefined {
    return (
      this.find(path) ?? this.find(`${path.replace(/[^/]$/, '$&/')}index.html`) ?? this.find(`${path}.html`)
    );
  }

  readonly read = async (path: string): Promise<Bytes | undefined> => {
    const file = this.find(path);
    return file && this.workspace.volume.store.blobs.get(file.revision.hash);
  };

  async text(path: string): Promise<string> {
    return scriptText((await this.read(path)) ?? new Uint8Array());
  }

  async build(path: string, signal: AbortSignal): Promise<Page> {
    return buildPage(path, await this.text(path), this.read, { signal });
  }
}

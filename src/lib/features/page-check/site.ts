/** The workspace as it was when a check was asked for. The check sees no later change, so what runs is what was approved. */
import type { Bytes } from '$lib/base/bytes';
import type { BaseFile } from '$lib/domain/checkout';
import { buildPage, type Page } from '$lib/sandbox/preview/build/build-page';
import { absentFiles } from '$lib/workspace/checkout/changes';
import { workingTreeOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { fileAt, type FileListing } from '$lib/workspace/files/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import { scriptText } from '$lib/workspace/scripts/script-text';

export class Site implements FileListing {
  readonly files: FileListing['files'];
  readonly #tree: WorkingTree | undefined;
  /** A repository's files that have not been downloaded, by their paths in the workspace. */
  readonly #absent: Map<string, BaseFile>;

  constructor(private readonly workspace: Workspace) {
    this.files = { value: workspace.files.value };
    const tree = (this.#tree = workingTreeOf(workspace));
    this.#absent = new Map(tree && absentFiles(tree).map((file) => [tree.prefix + file.path, file]));
  }

  readonly read = async (path: string): Promise<Bytes | undefined> => {
    const { workspace } = this;
    const file = fileAt(this, path);
    if (file) return workspace.volume.store.blobs.get(file.revision.hash);
    const absent = this.#absent.get(path);
    if (!absent || !this.#tree) return undefined;
    const { readBaseFile } = await import('$lib/workspace/checkout/download/download');
    return readBaseFile(this.#tree, absent).catch(() => undefined);
  };

  async text(path: string): Promise<string> {
    return scriptText((await this.read(path)) ?? new Uint8Array());
  }

  async build(path: string, signal: AbortSignal): Promise<Page> {
    return buildPage(path, await this.text(path), this.read, { signal });
  }
}

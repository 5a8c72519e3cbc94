import type { Bytes } from '$lib/base/bytes';
import type { WorkspaceFile } from '$lib/domain/files';
import { obtainQuietly } from '../checkout/download/lookup';
import { fileAt } from '../files/lookup';
import type { Workspace } from '../files/workspace';

/** The files that a page has asked for, whether or not they exist. */
export class UsedFiles {
  /** By path, the hash of the content that the page got. */
  readonly hashes = new Map<string, string | undefined>();

  constructor(private readonly workspace: Workspace) {}

  get existing(): WorkspaceFile[] {
    return [...this.hashes.keys()].flatMap((path) => fileAt(this.workspace, path) ?? []);
  }

  get haveChanged(): boolean {
    return [...this.hashes].some(([path, hash]) => this.#hashOf(path) !== hash);
  }

  /** Call it when the page starts again with the files as they now are. */
  refresh(): void {
    for (const path of this.hashes.keys()) this.hashes.set(path, this.#hashOf(path));
  }

  async read(path: string): Promise<Bytes | undefined> {
    const file = fileAt(this.workspace, path) ?? (await obtainQuietly(this.workspace, path));
    this.hashes.set(path, file?.revision.hash);
    if (!file) return undefined;
    const bytes = await this.workspace.read(file.id);
    await pendingWrites(this.workspace, file.id);
    return bytes;
  }

  #hashOf(path: string): string | undefined {
    return fileAt(this.workspace, path)?.revision.hash;
  }
}

/** Waits for writes in progress, because a write changes a file's text before it adds the revision that names its author. */
export function pendingWrites(workspace: Workspace, id: string): Promise<void> {
  return workspace.volumeOf(id).queue.run(() => Promise.resolve());
}

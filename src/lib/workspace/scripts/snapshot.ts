import { messageOf } from '$lib/domain/errors';
import type { Bytes, FileChange, WorkspaceFile } from '$lib/domain/files';
import { checkFilesIn, type FileChanges } from '$lib/sandbox/changes';
import type { FileTree } from '$lib/sandbox/runtime';
import type { Workspace } from '../workspace';
import { scriptText } from './source';

export interface SavedChanges {
  changes: FileChange[];
  notes: string[];
}

/** The workspace as a script found it, which is the base for merging what the script gives back. */
export class Snapshot {
  static async take(workspace: Workspace): Promise<Snapshot> {
    await workspace.checkpoint();
    const files = workspace.files.value;
    checkFilesIn(files.map(({ revision }) => revision));
    const { blobs } = workspace.volume.store;
    const contents = files.map(async ({ path, revision }) => [path, await blobs.get(revision.hash)] as const);
    return new Snapshot(workspace, files, new Map(await Promise.all(contents)));
  }

  private constructor(
    readonly workspace: Workspace,
    readonly files: WorkspaceFile[],
    readonly tree: FileTree,
  ) {}

  text(path: string): string {
    const bytes = this.tree.get(path);
    if (!bytes) throw new Error(`${path} is no longer in the workspace.`);
    return scriptText(bytes);
  }

  async save({ changed, refused }: FileChanges): Promise<SavedChanges> {
    const saved: SavedChanges = { changes: [], notes: [...refused] };
    const known = new Map(this.files.map((file) => [file.path, file]));
    const deletionsFirst = [...changed].sort(([, a], [, b]) => Number(a !== null) - Number(b !== null));
    await this.workspace.checkpoint();
    for (const [path, content] of deletionsFirst) {
      try {
        if (content) await this.#write(path, content, known.get(path), saved);
        else this.#delete(known.get(path), saved);
      } catch (error) {
        saved.notes.push(`${path} was not saved. ${messageOf(error)}`);
      }
    }
    return saved;
  }

  async #write(
    path: string,
    content: Bytes,
    before: WorkspaceFile | undefined,
    saved: SavedChanges,
  ): Promise<void> {
    const now = before && this.workspace.get(before.id);
    // It may have been renamed meanwhile.
    const target = now && !now.deleted ? now.path : path;
    const present = this.workspace.find(target)?.revision.hash;
    const raced = present !== undefined && present !== before?.revision.hash;
    // A file that appeared during the run was never read by the script.
    const read = before?.revision.hash ?? (raced ? await this.workspace.volume.putBlob('') : undefined);
    const base = before?.revision.binary ? undefined : read;
    const { change, conflict } = await this.workspace.write(target, content, { author: 'script', base });
    saved.changes.push(change);
    if (conflict) {
      saved.notes.push(
        `The same lines of ${target} were edited during the run. Those edits stay, and the file offers the script's version.`,
      );
    } else if (raced && change.hash !== present && (base === undefined || change.added === undefined)) {
      saved.notes.push(
        `${target} was changed during the run and cannot be merged. That version is in its revisions.`,
      );
    }
  }

  #delete(before: WorkspaceFile | undefined, saved: SavedChanges): void {
    const now = before && this.workspace.get(before.id);
    if (!now || now.deleted) return;
    if (now.revision.hash === before.revision.hash) saved.changes.push(this.workspace.delete(now.id));
    else saved.notes.push(`${now.path} was edited during the run, so it was not deleted.`);
  }
}

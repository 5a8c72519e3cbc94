import type { WorkspaceFile } from '$lib/domain/files';
import { checkFilesIn, type FileChanges } from '$lib/sandbox/changes';
import type { GitRequest, GitResult } from '$lib/sandbox/git';
import type { FileTree } from '$lib/sandbox/runtime';
import type { Workspace } from '../files/workspace';
import { prepareToSave, saveChanges, type Original, type SavedChanges } from './save';
import { scriptText } from './script-text';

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

  async text(path: string): Promise<string> {
    const bytes = this.tree.get(path);
    if (!bytes) throw new Error(`${path} is no longer in the workspace.`);
    return scriptText(bytes);
  }

  async git(request: GitRequest): Promise<GitResult> {
    const { answerGit } = await import('../checkout/git/git');
    return answerGit(this.workspace, this.files, request);
  }

  /** The changed files as they were before the run. */
  originalsOf({ changed }: FileChanges): Original[] {
    return this.files
      .filter(({ path }) => changed.has(path))
      .map(({ id, path, revision: { hash, binary } }) => ({ id, path, hash, binary }));
  }

  async save(changes: FileChanges, marked = false): Promise<SavedChanges> {
    const originals = this.originalsOf(changes);
    await prepareToSave(this.workspace, originals);
    return saveChanges(this.workspace, originals, changes, marked);
  }
}

import type { Revision, WorkspaceFile } from '$lib/domain/files';
import type { Workspace } from './workspace';

/** Brings back a revision's content as a new revision. */
export async function restoreRevision(
  workspace: Workspace,
  file: WorkspaceFile,
  { hash }: Revision,
): Promise<void> {
  await workspace.write(file.path, await workspace.volume.store.blobs.get(hash), { author: 'user' });
}

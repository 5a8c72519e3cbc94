import type { Revision, WorkspaceFile } from '$lib/domain/files';
import { isSavedToolOutput } from './tool-output';
import type { Workspace } from './workspace';

/** Saves pending typing, and returns a time that separates all present revisions from all later ones. */
export async function checkpointTime(workspace: Workspace): Promise<number> {
  await workspace.checkpoint();
  return workspace.files.value.reduce((mark, { revision }) => Math.max(mark, revision.time), Date.now() - 1);
}

/** The files written after a `checkpointTime`. Saved tool output and changes from a linked folder or an import do not count. */
export function filesWrittenSince(workspace: Workspace, mark: number): WorkspaceFile[] {
  const counts = ({ time, author }: Revision): boolean =>
    time > mark && author !== 'folder' && author !== 'import';
  return workspace.files.value.filter(
    (file) => !isSavedToolOutput(file) && workspace.revisions(file.id).some(counts),
  );
}
